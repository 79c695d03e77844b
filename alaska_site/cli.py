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
        # Python would print a traceback and wait for every thread. Ending by the signal stops a shell's loop too.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        with suppress(BrokenPipeError):  # the same Ctrl-C may have ended the reader
            sys.stdout.flush()
        signal.raise_signal(signal.SIGINT)
