"""Combat Tracker. Programs may rely on `__all__` and on the command line; every submodule is internal."""

__version__ = "0.1.0"
__all__ = ["__version__"]
