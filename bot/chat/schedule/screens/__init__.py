"""The screens of `bot.chat.schedule`: pure functions from values to text and buttons."""
