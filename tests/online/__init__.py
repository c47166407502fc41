"""Passes, closing out, and cards."""
