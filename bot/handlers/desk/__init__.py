"""The front desk: the day, clients, questions and figures."""

from bot.handlers.desk import day

ROUTES = [day.routes]
