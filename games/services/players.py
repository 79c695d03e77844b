import secrets

from games.models import Player, Token
from games.tokens import digest
from games.writer import writer


def create_player() -> str:
    """Returns the new player's token, which cannot be read back later."""
    token = secrets.token_urlsafe(32)
    writer.run(lambda: Token.objects.create(digest=digest(token), player=Player.objects.create()))
    return token
