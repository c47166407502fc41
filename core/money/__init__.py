"""Payments, passes and what a visit costs in the end. They know nothing of a booking's life."""
