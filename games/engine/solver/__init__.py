"""The solver, compiled with Numba. Importing Numba takes about a second."""

from .cache import use_cache

CACHE = use_cache()
