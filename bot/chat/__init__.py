"""The conversation, a package for each feature: its handlers, and its screens."""
