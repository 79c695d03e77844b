"""The base class of the `alaska` commands."""

from django.core.management import BaseCommand

# These options of Django's still work, but in --help they would outnumber a command's own.
HIDDEN_OPTIONS = {
    "--version",
    "--verbosity",
    "--settings",
    "--pythonpath",
    "--traceback",
    "--no-color",
    "--force-color",
}


class AlaskaCommand(BaseCommand):
    requires_system_checks: list[str] = []  # The checks would import every view, which is slow.
    suppressed_base_arguments = HIDDEN_OPTIONS
