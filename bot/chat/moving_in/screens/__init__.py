"""The questions about a file, and its preview."""
