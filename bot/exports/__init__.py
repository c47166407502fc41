"""What leaves for other programs: calendars, spreadsheets and webhooks' events."""
