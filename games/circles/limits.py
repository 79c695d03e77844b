"""The limits on circles. docs/limits.md lists them."""

from django.utils.translation import gettext_noop

from games.common.limits import Limit

MOST_CIRCLES = 20  # for one player
MOST_MEMBERS, MOST_SHARED_DEALS = 200, 5000  # in one circle
CIRCLE_CHANGES = Limit("circles", 300, 600, gettext_noop("Too many changes to circles."))
