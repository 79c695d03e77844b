from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import ConnectionHandler

from alaska_site.console import prepare_database, progress_bar
from alaska_site.management.base import AlaskaCommand
from games.models import Player
from games.store import guard


class Command(AlaskaCommand):
    help = "Copy the SQLite database into the empty PostgreSQL database at DATABASE_URL. Stop the site first."

    def handle(self, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the empty PostgreSQL database that you want to copy into.")
        if not settings.SQLITE["NAME"].exists():
            raise CommandError(
                f"There is no database at {settings.SQLITE['NAME']}. Set ALASKA_DATA_DIR to the site's data folder."
            )
        connections["old"] = ConnectionHandler({"default": {}, "old": settings.SQLITE})["old"]
        migrations = MigrationExecutor(connections["old"])
        if migrations.migration_plan(migrations.loader.graph.leaf_nodes()):
            raise CommandError("The SQLite database is out of date. First run `alaska migrate` without DATABASE_URL.")
        prepare_database()
        if Player.objects.exists() or User.objects.exists():
            raise CommandError("That PostgreSQL database already contains a site. Use an empty database.")
        tables = apps.get_models(include_auto_created=True)
        with (
            guard.disabled(),
            transaction.atomic(using="old"),
            transaction.atomic(),
            connection.cursor() as cursor,
            progress_bar() as bar,
        ):
            for table in bar.track(tables, description="Copying"):
                _copy(table, cursor)
            for statement in connection.ops.sequence_reset_sql(no_style(), tables):
                cursor.execute(statement)
        self.stdout.write(f"Copied {Player.objects.count():,} players and their games. The SQLite file is unchanged.")


def _copy(table: Any, cursor: Any) -> None:
    fields = [field for field in table._meta.concrete_fields if not field.generated]
    columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    # Migrating has already inserted some deals and permissions.
    cursor.execute(f"DELETE FROM {table._meta.db_table}")
    with cursor.copy(f"COPY {table._meta.db_table} ({columns}) FROM STDIN") as copy:
        for row in table._base_manager.using("old").values_list(*(field.attname for field in fields)).iterator():
            copy.write_row(
                [field.get_db_prep_save(value, connection) for field, value in zip(fields, row, strict=True)]
            )
