"""The screens of `bot.chat.calendars`: pure functions from values to text and buttons."""
