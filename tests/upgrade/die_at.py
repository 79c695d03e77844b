"""Upgrades the site's database, and kills its own process just before the first statement that starts with argv[1]."""

import os
import signal
import sys

import django
from django.core.management import call_command
from django.db.backends.signals import connection_created


def die_or_execute(execute, sql, *rest):
    if sql.startswith(sys.argv[1]):
        os.kill(os.getpid(), signal.SIGKILL)
    return execute(sql, *rest)


def watch(connection, **others):
    connection.execute_wrappers.append(die_or_execute)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "alaska_site.settings"
    connection_created.connect(watch)
    django.setup()
    call_command("migrate", verbosity=0)
