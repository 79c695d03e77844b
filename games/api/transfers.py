from typing import TypedDict

import segno
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.common.limits import ACTIONS, CODES, WRONG_CODES, address_of
from games.inputs.fields import Fields
from games.players import transfers

from .auth import player_of
from .schema import documented


class CodeJson(TypedDict):
    code: str


class Transfer(CodeJson):
    link: str
    qr: str  # the link, as SVG
    expires_at: str


class RecoveryJson(TypedDict, total=False):
    keep_old: bool


class Claimed(TypedDict):
    merged: int
    joined: bool  # false if the caller already was the code's owner


def qr_code(link: str) -> str:
    return segno.make_qr(link).svg_inline(light="#fff", omitsize=True)


class Transfers(APIView):
    @documented("create_transfer", {201: Transfer}, refusals=[429])
    def post(self, request: Request) -> Response:
        """A link for another device. It works once, within 15 minutes."""
        CODES.consume(player_of(request))
        code, expires_at = transfers.new_link_code(player_of(request))
        # After the #, the code reaches no server's log.
        link = f"{request.build_absolute_uri('/transfer/')}#{code}"
        return Response(Transfer(code=code, link=link, qr=qr_code(link), expires_at=expires_at.isoformat()), 201)


class RecoveryCodes(APIView):
    @documented("create_recovery_code", {201: CodeJson}, RecoveryJson, refusals=[429])
    def post(self, request: Request) -> Response:
        """A code to keep. It replaces earlier ones at once or, with `keep_old`, when it is confirmed."""
        keep_old = Fields(request.data, RecoveryJson.__annotations__).flag("keep_old")
        CODES.consume(player_of(request))
        return Response(CodeJson(code=transfers.new_recovery_code(player_of(request), keep_old)), 201)


class Confirmations(APIView):
    @documented("confirm_recovery_code", {204: None}, CodeJson, refusals=[404, 429])
    def post(self, request: Request) -> Response:
        """Makes this the caller's only recovery code."""
        code = Fields(request.data, ["code"]).typed("code")
        ACTIONS.consume(player_of(request))
        transfers.confirm_recovery_code(player_of(request), code)
        return Response(status=204)


class Claims(APIView):
    @documented("claim", {200: Claimed}, CodeJson, refusals=[404, 429])
    def post(self, request: Request) -> Response:
        """Joins the caller to the code's owner. The caller's token then stands for the owner."""
        code = Fields(request.data, ["code"]).typed("code")
        # Only a link's code is short enough to need a limit on guesses. A recovery code has 100 random bits.
        is_short = transfers.is_link_code(code)
        if is_short:
            WRONG_CODES.consume(address_of(request))
        merged = transfers.claim(player_of(request), code)
        if is_short:
            WRONG_CODES.refund(address_of(request))
        return Response(Claimed(merged=merged or 0, joined=merged is not None))
