"""Cards, and what staff decide or book themselves."""
