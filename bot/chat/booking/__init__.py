"""A visitor's way to a booking, and their own bookings."""
