from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from alaska_site.console import prepare_database
from alaska_site.management.base import HIDDEN_OPTIONS


class Command(createsuperuser.Command):
    """Extends Django's command so that it also works before the site's first start."""

    help = "Create a staff user, who can log in to the dashboard at /admin/dashboard/."
    suppressed_base_arguments = HIDDEN_OPTIONS

    def execute(self, *args: Any, **options: Any) -> str | None:
        prepare_database()
        return super().execute(*args, **options)
