"""Staff decide, and book for others."""
