"""The `alaska` command, and manage.py. They run the same commands, but only manage.py lists Django's."""

import os
import signal
import sys
from contextlib import suppress
from importlib.metadata import version

from django.core.management import execute_from_command_line

# The list is written out, because loading the commands would create a data folder just to print help.
_HELP = """\
usage: alaska COMMAND [options]

Run a site:
  serve             Start the site
  createsuperuser   Create a staff user, who can see the dashboard
  changepassword    Change a staff user's password
  sendtestemail     Send an email, to check the settings for error reports
  backup            Back up the database to a file
  restore           Replace the database with a backup
  migrate           Upgrade the database (serve also does this when it starts)
  rebuild_stats     Recalculate the statistics from the stored games
  move_to_postgres  Copy the SQLite database into PostgreSQL
  simulate          Fill an empty site with simulated games, to try the dashboard

Study deals and games:
  deal              Print the cards of a deal
  solve             Find out whether a deal or position can be won, and how
  export_games      Print every played game as JSON Lines, without identifying players

Run `alaska COMMAND --help` for a command's options, or `alaska --version` for the version."""


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in ([], ["help"], ["--help"], ["-h"]):
        print(_HELP)
    elif arguments == ["version"] or "--version" in arguments:
        print(f"alaska {version('alaska-solitaire')}")
    else:
        manage()


def manage() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "alaska_site.settings")
    try:
        execute_from_command_line()
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python flushes again at exit, so the rest is sent to the null device.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)  # This is the status that a shell reports for a program ended by SIGPIPE.
    except KeyboardInterrupt:
        # A normal exit would print a traceback and wait for every thread. Dying by SIGINT avoids both, and also stops a
        # shell loop that is running this command.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        with suppress(BrokenPipeError):  # The same Ctrl-C may have ended the process that reads the pipe.
            sys.stdout.flush()
        signal.raise_signal(signal.SIGINT)
