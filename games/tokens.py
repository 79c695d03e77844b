"""Tokens identify players. They are long and random, so a fast hash protects them."""

import hashlib

from .models import Token


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def bearer_token(authorization: str) -> str:
    scheme, _, token = authorization.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def player_id_for(token: str | None) -> int | None:
    if not token:
        return None
    return Token.objects.filter(pk=digest(token)).values_list("player_id", flat=True).first()
