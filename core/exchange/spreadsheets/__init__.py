"""Bookings as rows of a spreadsheet: from a file's bytes, to cells, to visits, to bookings."""
