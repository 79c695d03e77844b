"""Refuses data that a newer release has migrated."""

from functools import cache
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from games.services import backups
from games.services.database_files import applied_migrations

_checked_aliases: set[str] = set()


@cache
def known_migrations() -> frozenset[tuple[str, str]]:
    migrations = MigrationLoader(None).disk_migrations
    return frozenset(migrations).union(*(migration.replaces for migration in migrations.values()))


def refuse_newer_data(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """Runs when a process first connects, so that it covers Django's commands as well as ours."""
    if connection.alias in _checked_aliases:
        return
    if unknown := set(MigrationRecorder(connection).applied_migrations()) - known_migrations():
        vendor = connection.vendor
        connection.close()
        raise SystemExit(
            f"The database is from a newer release of Alaska Solitaire (migration {'.'.join(min(unknown))}), "
            "so this release cannot use it. Nothing was changed.\n"
            "Install the newer release again, or restore a backup from before the upgrade.\n"
            f"Restoring loses everything saved since that backup. To restore, {_restore_advice(vendor)}"
        )
    _checked_aliases.add(connection.alias)


def _restore_advice(vendor: str) -> str:
    if vendor != "sqlite":
        return "load your dump into an empty database with pg_restore."
    for file in reversed(backups.copies()):
        if (applied := applied_migrations(file)) and applied <= known_migrations():
            return f'run: alaska restore "{file}"'
    return "run: alaska restore FILE"
