"""A file of bookings, clients or prices that the desk sends in private."""
