"""Bookings as other programs get and give them: events, calendars and spreadsheets."""
