from django.apps import AppConfig


class StatsConfig(AppConfig):
    name = "stats"

    def ready(self) -> None:
        from games.changes import games_changed

        from .keeping import keep_up

        games_changed.connect(keep_up)
