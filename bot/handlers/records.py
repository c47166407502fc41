"""What leaves the bot about its clients: exports, and erasure."""

from bot.routes import Routes

ROUTES: list[Routes] = []
