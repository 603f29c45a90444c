"""Speed and memory, measured by `python3 dev.py bench`."""
