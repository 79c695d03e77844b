"""The folder that holds the database, the secret key and caches."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def open_data_folder() -> tuple[Path, str]:
    """Returns the folder and the site's secret key, making either if it is missing."""
    folder = Path(os.environ.get("ALASKA_DATA_DIR") or user_data_path("alaska-solitaire")).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # The lock stops processes that start together from each making a key.
        with FileLock(folder / "secret_key.lock"):
            return folder, _secret_key(folder / "secret_key")
    except OSError as error:
        raise SystemExit(
            f"Cannot write to the data folder {folder}: {error.strerror}. Set ALASKA_DATA_DIR to a writable folder."
        ) from None


def _secret_key(path: Path) -> str:
    path.touch(mode=0o600)
    if not path.stat().st_size:
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text().strip()
