"""Reads other programs' iCalendar files."""
