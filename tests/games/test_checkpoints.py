"""Only one connection at a time may checkpoint, because older SQLite can corrupt the database otherwise."""

import secrets
import subprocess

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from games.services.backups import live_database
from games.store import checkpoints
from games.store.writer import writer

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite needs this")


@pytest.fixture(autouse=True)
def always_due(database, monkeypatch):
    monkeypatch.setattr(checkpoints, "_INTERVAL_SECONDS", 0)
    connection.close()  # The test needs a new connection, because migrating has changed the settings of this one.


def large_write(batch=None):
    """Writes more than the 1,000 pages that start a checkpoint, and returns bytes that identify the write."""
    key = secrets.token_hex(16)
    Session.objects.create(session_key=key, session_data="x" * 5_000_000, expire_date=timezone.now())
    return key.encode()


def is_checkpointed(key):
    # Closing the file in this process would release SQLite's locks on it, so another process reads it.
    return subprocess.run(["grep", "-qaF", key, live_database()]).returncode == 0


def test_a_write_outside_the_writer_leaves_the_checkpoint_to_the_writer():
    """This is how createsuperuser, changepassword and a staff login write."""
    key = large_write()
    assert not is_checkpointed(key)
    writer.run(large_write)
    assert is_checkpointed(key)


def test_a_writer_checkpoints_only_while_no_other_connection_may():
    """The server, rebuild_stats and simulate each have a writer of their own."""
    for _ in range(2):
        with checkpoints.allowed():
            assert not is_checkpointed(writer.run(large_write))
        assert not is_checkpointed(large_write())
        assert is_checkpointed(writer.run(large_write))
