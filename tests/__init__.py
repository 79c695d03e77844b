from pathlib import Path

COMPILED = Path(__file__).parents[1] / ".compiled_cache"
