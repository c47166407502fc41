"""The rows of bookings, their slots, documents and deals."""
