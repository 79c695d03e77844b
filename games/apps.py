from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.circles import members  # which also registers the circles' models
        from games.players.lifecycle import player_deleting, players_joining
        from games.store import guard

        guard.install()
        players_joining.connect(members.give_memberships)
        player_deleting.connect(members.leave_all)
