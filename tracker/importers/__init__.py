"""Reading creatures from what GMs already have. `sources` is the way in."""
