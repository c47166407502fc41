"""The front desk: the day, clients, questions and figures."""

from bot.handlers.desk import clients, day, figures, more, picture, questions

ROUTES = [day.routes, picture.routes, more.routes, clients.routes, figures.routes, questions.visitor, questions.staff]
