from typing import TypedDict

import segno
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.common.limits import ACTIONS, CODES, WRONG_CODES, address_of
from games.inputs.base import FreeText, Input
from games.players import transfers

from .auth import player_of
from .schema import documented


class CodeInput(Input):
    code: FreeText


class NewCode(TypedDict):
    code: str


class Transfer(NewCode):
    link: str
    qr: str  # the link, as SVG
    expires_at: str


class RecoveryInput(Input):
    keep_old: bool = False


class Claimed(TypedDict):
    merged: int
    joined: bool  # false if the caller already was the code's owner


def qr_code(link: str) -> str:
    return segno.make_qr(link).svg_inline(light="#fff", omitsize=True)


class Transfers(APIView):
    @documented("create_transfer", {201: Transfer}, errors=[429])
    def post(self, request: Request) -> Response:
        """Creates a link that transfers the player's games to another device. It works once, within 15 minutes."""
        CODES.consume(player_of(request))
        code, expires_at = transfers.new_link_code(player_of(request))
        # Browsers do not send the part after the #, so the code appears in no server log.
        link = f"{request.build_absolute_uri('/transfer/')}#{code}"
        return Response(Transfer(code=code, link=link, qr=qr_code(link), expires_at=expires_at.isoformat()), 201)


class RecoveryCodes(APIView):
    @documented("create_recovery_code", {201: NewCode}, RecoveryInput, errors=[429])
    def post(self, request: Request) -> Response:
        """Creates a recovery code. Earlier ones stop working at once or, with `keep_old`, when it is confirmed."""
        keep_old = RecoveryInput.parse(request.data).keep_old
        CODES.consume(player_of(request))
        return Response(NewCode(code=transfers.new_recovery_code(player_of(request), keep_old)), 201)


class Confirmations(APIView):
    @documented("confirm_recovery_code", {204: None}, CodeInput, errors=[404, 429])
    def post(self, request: Request) -> Response:
        """Cancels all the caller's recovery codes except this one."""
        code = CodeInput.parse(request.data).code
        ACTIONS.consume(player_of(request))
        transfers.confirm_recovery_code(player_of(request), code)
        return Response(status=204)


class Claims(APIView):
    @documented("claim", {200: Claimed}, CodeInput, errors=[404, 429])
    def post(self, request: Request) -> Response:
        """Merges the caller into the player who created the code. The caller's token then identifies that player."""
        code = CodeInput.parse(request.data).code
        # Only a link's code is short enough to need a limit on guesses. A recovery code has 100 random bits.
        is_short = transfers.is_link_code(code)
        if is_short:
            WRONG_CODES.consume(address_of(request))
        merged = transfers.claim(player_of(request), code)
        if is_short:
            WRONG_CODES.refund(address_of(request))
        return Response(Claimed(merged=merged or 0, joined=merged is not None))
