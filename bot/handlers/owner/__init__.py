"""What an owner can do: set a studio up, and change it."""

from bot.routes import Routes

ROUTES: list[Routes] = []
