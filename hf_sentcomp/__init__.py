"""Shorten English and Russian sentences by deleting words."""

__version__ = "0.1.0"
