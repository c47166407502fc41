"""Passes: clients buy them, and staff sell and look after them."""
