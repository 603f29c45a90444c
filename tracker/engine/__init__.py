"""Fight state, commands, time and questions. Nothing here names a game."""
