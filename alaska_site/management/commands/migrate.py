from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from alaska_site import database_lock
from alaska_site.console import working
from alaska_site.management.base import HIDDEN_OPTIONS
from games.services import backups
from games.services.database_files import BackupError
from games.store import checkpoints


class Command(migrate.Command):
    """Extends Django's command so that it makes a backup before it upgrades an existing site."""

    help = "Upgrade the database to this release. `alaska serve` also does this when it starts."
    suppressed_base_arguments = HIDDEN_OPTIONS

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor == "sqlite":
            database_lock.share_until_exit()
        if not (options["plan"] or options["check_unapplied"]) and _is_upgrade():
            self._back_up()
        with ExitStack() as self._current_migration:
            super().handle(*args, **options)

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        """Lets each migration checkpoint. Otherwise SQLite's log would grow by every table that an upgrade rewrites."""
        self._current_migration.close()
        if action == "apply_start":
            self._current_migration.enter_context(checkpoints.allowed())
        super().migration_progress_callback(action, *args, **kwargs)

    def _back_up(self) -> None:
        if connection.vendor != "sqlite":
            self.stdout.write("Upgrading PostgreSQL without a backup. To downgrade, you will need your own pg_dump.")
        elif settings.BACKUPS_KEPT:
            try:
                with working("Backing up"):
                    copy = backups.back_up_before_upgrade()
                self.stdout.write(f"Upgrading the database. A backup of the old one is in {copy}")
            except BackupError as error:
                raise SystemExit(
                    f"The database was not upgraded, because the backup failed. {error} "
                    "Fix the problem, or set ALASKA_BACKUPS=0 to upgrade without a backup."
                ) from None


def _is_upgrade() -> bool:
    executor = MigrationExecutor(connection)
    is_existing_site = ("games", "0001_initial") in executor.loader.applied_migrations
    return is_existing_site and bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
