"""Fights and settings on disk."""
