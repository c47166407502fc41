"""The front desk: the day, clients, questions and figures."""

from bot.routes import Routes

ROUTES: list[Routes] = []
