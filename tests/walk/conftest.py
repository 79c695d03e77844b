from tests.site.conftest import postgres, redis

__all__ = ["postgres", "redis"]
