"""Seeded inputs, sound and unsound, for every parser of ours: each is read, or refused in words."""
