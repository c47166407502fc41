"""Clients, their questions and their privacy."""
