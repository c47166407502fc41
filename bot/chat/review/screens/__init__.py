"""The screens of `bot.chat.review`: pure functions from values to text and buttons."""
