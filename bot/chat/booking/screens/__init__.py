"""The screens of `bot.chat.booking`: pure functions from values to text and buttons."""
