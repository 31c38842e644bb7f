"""Whose request it is. Only a token says so: a browser's login opens nothing here."""

from django.http import HttpRequest
from ninja.security import HttpBearer

from accounts.models import Player
from api.tokens import recognise
from api.v1.errors import Refused


class TokenRequest(HttpRequest):
    """For annotations: the request that an operation behind a token gets."""

    auth: Player


class PersonalToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        if not (found := recognise(token.strip())):
            return None
        if request.method != "GET" and not found.can_write:
            raise Refused("read_only", "This token can only read. Make one that can write.")
        return found.owner
