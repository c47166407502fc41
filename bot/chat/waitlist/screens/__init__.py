"""The screens of `bot.chat.waitlist`: pure functions from values to text and buttons."""
