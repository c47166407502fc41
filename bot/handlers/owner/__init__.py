"""What an owner can do: set a studio up, and change it."""

from bot.handlers.owner import files, group, settings, sharing, staff, wizard

ROUTES = [
    wizard.routes,
    settings.routes,
    settings.in_groups,
    files.routes,
    sharing.routes,
    staff.routes,
    group.routes,
    group.in_groups,
]
