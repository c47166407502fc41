"""Copies the database into a file, and back."""
