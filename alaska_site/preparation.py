"""What a process does once, before it serves."""

import gc
import sys

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection
from filelock import FileLock

from games.services.deal_pool import add_shipped_deals

from .assets import collect_static
from .console import prepare_database
from .owner import owner_files
from .setting_names import warn_of_mistyped_settings

_MACOS_OPEN_MAX = 10_240  # macOS reports no hard limit, but may refuse more than this.


def prepare() -> None:
    warn_of_mistyped_settings()
    owner_files()  # Reading these now makes an invalid file fail at start-up instead of during a request.
    prepare_database()
    add_shipped_deals()
    try:
        with FileLock(settings.DATA_DIR / "static.lock"):
            collect_static()
    except OSError as error:
        raise SystemExit(f"Cannot prepare the static files: {error}") from None
    if not User.objects.filter(is_staff=True).exists():
        print("To see the dashboard at /admin/dashboard/, create a staff user with: alaska createsuperuser")
    connection.close()
    allow_open_files()
    # A move takes the GIL about a dozen times, and by default could wait 5 ms each time.
    sys.setswitchinterval(0.001)
    # A full garbage collection pauses every request, so exclude the objects loaded at startup and collect less often.
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)


def allow_open_files() -> None:
    """Raises the limit on open files. Each socket counts as one, and the usual limit is 1,024, or 256 on macOS."""
    if sys.platform != "win32":
        import resource

        allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = min(ceiling, _MACOS_OPEN_MAX) if sys.platform == "darwin" else ceiling
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, most), ceiling))
