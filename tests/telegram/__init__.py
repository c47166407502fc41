"""The way to Telegram and back, and its double."""
