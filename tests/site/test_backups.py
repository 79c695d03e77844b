import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from games.services import backups
from games.services.database_files import BackupError, applied_migrations
from tests.server import Server

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite is backed up")
FROM_THE_FUTURE = "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999_later', '2030-01-01')"


@pytest.fixture(autouse=True)
def own_data_folder(settings, tmp_path):
    settings.DATA_DIR, settings.BACKUPS_KEPT = tmp_path, 2


def sql(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement).fetchall()


def test_a_site_with_players_keeps_a_few_private_daily_backups(new_script, clock):
    backups.maintain()
    assert backups.last_backup() is None
    new_script().start(deal="1")
    times = []
    for _ in range(7):
        backups.maintain()
        times.append(clock.now)
        clock.advance(hours=12)
    assert list(backups.copies().values()) == [times[4], times[6]]
    assert backups.last_backup() == times[6]
    for file in backups.folder().iterdir():
        assert sql(file, "SELECT count(*) FROM games_game") == [(1,)]
        assert file.stat().st_mode & 0o777 == 0o600


def test_a_nearly_full_disk_gets_no_backup_and_loses_none(script, clock, settings, monkeypatch):
    settings.BACKUPS_KEPT = 1
    script.start(deal="1")
    backups.maintain()
    before = list(backups.folder().iterdir())
    clock.advance(days=1)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=backups.SPARE_BYTES))
    with pytest.raises(BackupError, match="free disk space"):
        backups.maintain()
    assert list(backups.folder().iterdir()) == before != []


@pytest.mark.parametrize(("kept", "days"), [(0, 8), (1, 2), (30, 31)])
def test_no_copy_outlives_the_privacy_pages_figure(database, client, clock, settings, kept, days):
    settings.BACKUPS_KEPT = kept
    assert f"up to {days} days" in client.get(f"/privacy/?{kept}").text
    for kind in ("daily", "before-upgrade", "replaced"):
        backups.new_path(kind).touch()
    (own := backups.folder() / "daily-mine.sqlite3").touch()
    clock.advance(days=days - 1)
    backups.maintain()
    assert len(backups.copies()) == 3
    clock.advance(hours=23)
    backups.maintain()
    assert list(backups.folder().iterdir()) == [own]


def test_the_backup_command_replaces_only_a_backup(script, tmp_path):
    call_command("backup", copy := tmp_path / "copy")
    script.start(deal="1")
    call_command("backup", copy)
    assert sql(copy, "SELECT count(*) FROM games_game") == [(1,)]
    (notes := tmp_path / "notes").write_text("mine")
    (link := tmp_path / "link").symlink_to(live := backups.live_database())
    sql(another_site := shutil.copy(copy, tmp_path / "another"), "PRAGMA journal_mode=WAL")
    for target in (notes, link, live, f"{live}-wal", f"{live}-journal", another_site, tmp_path):
        with pytest.raises(CommandError, match="Choose another file name"):
            call_command("backup", target)


def test_restore_refuses_a_file_that_it_cannot_trust(database, tmp_path):
    call_command("backup", newer := tmp_path / "newer")
    (tmp_path / "cut").write_bytes(newer.read_bytes()[:-5000])
    sql(newer, FROM_THE_FUTURE)
    sql(tmp_path / "foreign", "CREATE TABLE django_migrations AS SELECT 'games' AS app, '0001_initial' AS name")
    for name, reason in {"cut": "damaged", "newer": "newer release", "foreign": "not a backup", "x": "no file"}.items():
        with pytest.raises(CommandError, match=reason):
            call_command("restore", tmp_path / name)
    assert not backups.copies()


def test_restore_loses_nothing_that_is_only_in_a_write_ahead_log(database, tmp_path):
    call_command("backup", source := tmp_path / "source")
    site = Server(tmp_path / "site", fresh=True, DATABASE_URL="")
    live, saved = site.folder / "alaska.sqlite3", tmp_path / "saved"
    with closing(sqlite3.connect(source)) as running:
        running.execute("PRAGMA journal_mode=WAL")
        for version, target in enumerate((saved, live), 1):
            running.execute(f"PRAGMA user_version={version}")
            for suffix in ("", "-wal"):  # These are the files that a crash leaves.
                shutil.copy(f"{source}{suffix}", f"{target}{suffix}")
    assert site.command("restore", saved).returncode == 0
    (replaced,) = (site.folder / "backups").iterdir()
    for version, file in enumerate((live, replaced), 1):
        assert sql(file, "PRAGMA user_version") == [(version,)]
        assert file.stat().st_mode & 0o777 == 0o600


@pytest.mark.slow
def test_an_upgrade_is_backed_up_and_an_older_release_says_how_to_go_back(tmp_path):
    site, live = Server(tmp_path, fresh=True, DATABASE_URL=""), tmp_path / "alaska.sqlite3"
    assert site.command("migrate", "games", "0015").returncode == 0
    assert not backups.copies()
    old = applied_migrations(live)
    with site:
        (copy,) = backups.copies("before-upgrade")
        assert applied_migrations(copy) == old
        assert "site is running" in site.command("restore", copy).stderr
    sql(live, FROM_THE_FUTURE)
    for command in ("serve --port 0", "dumpdata"):
        refused = site.command(*command.split())
        assert refused.returncode == 1
        assert refused.stderr.endswith(f'alaska restore "{copy}"\n')
    assert site.command("restore", copy).returncode == 0
    assert applied_migrations(live) == old
    (replaced,) = backups.copies("replaced")
    assert ("games", "9999_later") in applied_migrations(replaced)

    live.write_bytes(b"damaged" * 1000)
    assert site.command("restore", copy).returncode == 0
    assert applied_migrations(live) == old
    assert list(backups.copies("replaced"))[-1].read_bytes() == b"damaged" * 1000
