from tests.site.conftest import postgres, redis
from tests.stats.conftest import known_daily

__all__ = ["known_daily", "postgres", "redis"]
