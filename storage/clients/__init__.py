"""The rows of clients, and their erasure."""
