"""Units and deals."""
