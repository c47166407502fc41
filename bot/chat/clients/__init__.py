"""Clients' cards, their questions, exports and erasure."""
