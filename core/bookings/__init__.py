"""A booking and its life, from a hold to its end."""
