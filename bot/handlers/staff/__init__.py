"""What staff can do, in their group or in private."""

from bot.handlers.staff import review

ROUTES = [review.routes]
