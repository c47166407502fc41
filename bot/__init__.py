"""Everything that faces people: Telegram, the command line and the web."""
