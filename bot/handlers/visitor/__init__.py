"""What a visitor can do."""

from bot.handlers.visitor import bookings, browse, hold

ROUTES = [browse.routes, hold.routes, bookings.routes]
