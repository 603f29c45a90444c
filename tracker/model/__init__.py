"""What the widgets talk to: the open fight, the draft, and plain descriptions of what to draw."""
