"""A seeded simulation of the whole bot. docs/guarantees.md says what it checks and how to run it."""
