"""Static files, bundled, hashed and compressed once for each release."""

import hashlib
import re
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.files.storage import Storage
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

import games

from .bundles import bundles

_UNUSED = ["rest_framework", "*.d.ts", "select2"]


class HashedStorage(CompressedManifestStaticFilesStorage):
    # Source maps are not looked for, so that a library's file needs no map beside it.
    patterns = CompressedManifestStaticFilesStorage.patterns[:1]

    def post_process(self, paths: dict[str, tuple[Storage, str]], **options: Any) -> Any:
        def read(name: str) -> str:
            return Path(paths[name][0].path(paths[name][1])).read_text("utf-8")

        for name, bundle in bundles([name for name in paths if re.fullmatch(r"js/.*\.js", name)], read).items():
            Path(self.path(name)).write_text(bundle, "utf-8")
            paths[name] = self, name
        return super().post_process(paths, **options)

    def stored_name(self, name: str) -> str:
        # Before anything is collected, as under runserver, files go by their own names.
        return super().stored_name(name) if self.hashed_files else name


@cache
def release() -> str:
    """Changes with anything that a page is made of."""
    digest, code = hashlib.sha256(), [Path(games.__file__).parent, Path(__file__).parent]
    made_of = [path for name in ("static", "templates") for path in (settings.ASSETS_DIR / name).rglob("*.*")]
    for path in sorted([*made_of, *(path for folder in code for path in folder.rglob("*.p[yo]"))]):
        digest.update(path.read_bytes() if path.is_file() else b"")
    return digest.hexdigest()[:12]


def collect_static() -> None:
    """Compressing takes seconds, so a start with unchanged files skips it."""
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list(_UNUSED), key=lambda found: found[0]):
            with storage.open(name) as file:
                digest.update(name.encode() + file.read())
    stamp = settings.STATIC_ROOT / f".{digest.hexdigest()}"
    if stamp.exists():
        return
    for old in settings.STATIC_ROOT.glob(".*"):
        old.unlink()
    call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=_UNUSED)
    stamp.touch()
