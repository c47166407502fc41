"""The screens of `bot.chat.clients`: pure functions from values to text and buttons."""
