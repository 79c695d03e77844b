"""Daphne's `runserver`, which also serves the sockets.

Listing Daphne in INSTALLED_APPS would provide it too, but every other command would then wait for Twisted to load.
"""

from daphne.management.commands.runserver import Command

__all__ = ["Command"]
