"""Static files, hashed and compressed once for each release."""

import hashlib

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

_UNUSED = ["rest_framework", "*.d.ts", "select2"]


class HashedStorage(CompressedManifestStaticFilesStorage):
    # Imports are rewritten and source maps are not, so that a library's file needs no map beside it.
    patterns = (
        CompressedManifestStaticFilesStorage.patterns[0],
        ("*.js", ((r"(?P<matched> from \"(?P<url>\.[^\"]+)\";)", ' from "%(url)s";'),)),
    )

    def stored_name(self, name: str) -> str:
        # Before anything is collected, as under runserver, files go by their own names.
        return super().stored_name(name) if self.hashed_files else name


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
