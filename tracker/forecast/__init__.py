"""Odds and forecasts, from the same rules that run the fight."""
