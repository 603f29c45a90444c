"""Widgets. They talk to the model only, and name no game."""
