"""The `alaska` command, which is also manage.py."""

import os
import signal
import sys
from contextlib import suppress

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "alaska_site.settings")
    try:
        execute_from_command_line()
    except KeyboardInterrupt:
        # A normal exit would print a traceback and wait for every thread. Dying by SIGINT avoids both, and also stops a
        # shell loop that is running this command.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        with suppress(BrokenPipeError):  # The same Ctrl-C may have ended the process that reads the pipe.
            sys.stdout.flush()
        signal.raise_signal(signal.SIGINT)
