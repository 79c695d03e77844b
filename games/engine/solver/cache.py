"""Where compiled code is kept between runs."""

import hashlib
import os
import sys
from importlib.metadata import version
from pathlib import Path

from llvmlite.binding import get_host_cpu_features, get_host_cpu_name
from platformdirs import user_cache_path


def use_cache() -> Path:
    """Points Numba's cache at a folder named by a hash of the solver's source.

    Numba itself notices a change to a function's own file, but not to the files of the functions that it calls.
    """
    engine = Path(__file__).parents[1]
    source = b"".join(path.read_bytes() for path in [engine / "moves.py", *sorted(engine.glob("solver/*.py"))])
    # Numba recompiles when the path or processor changes. Hashing those too keeps the folder's "ready" file truthful.
    place = f"{sys.version} {version('numba')} {engine} {get_host_cpu_name()} {get_host_cpu_features().flatten()}"
    root = os.environ.get("ALASKA_COMPILED_DIR") or user_cache_path("alaska-solitaire")
    folder = Path(root, hashlib.sha256(source + os.fsencode(place)).hexdigest()[:16])
    os.environ["NUMBA_CACHE_DIR"] = str(folder)
    return folder
