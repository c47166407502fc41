"""What the bot writes, and what it reads."""
