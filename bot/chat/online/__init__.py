"""Online services: where a client is."""
