"""Standing bookings: visits that repeat."""
