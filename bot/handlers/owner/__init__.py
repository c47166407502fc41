"""What an owner can do: set a studio up, and change it."""

from bot.handlers.owner import group, sharing, staff, wizard

ROUTES = [wizard.routes, sharing.routes, staff.routes, group.routes, group.in_groups]
