"""What Dark Heresy and WFRP have in common. Location bands, degrees and criticals differ, and stay with each game."""
