from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.circles import members  # This import also registers the circles' models.
        from games.players.lifecycle import player_deleting, players_merging
        from games.store import guard

        guard.install()
        players_merging.connect(members.merge_memberships)
        player_deleting.connect(members.leave_all)
