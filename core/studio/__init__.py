"""What a studio offers and who runs it, and the file that describes it."""
