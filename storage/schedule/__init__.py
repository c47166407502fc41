"""What is taken, who waits, and who has been displaced."""
