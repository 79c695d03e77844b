from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from alaska_site.console import prepare_database


class Command(createsuperuser.Command):
    """Django's own, able to run on a site that has not been served yet."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        prepare_database()
        return super().execute(*args, **options)
