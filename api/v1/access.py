"""Authentication, by bearer token only. A browser's login cookie is ignored."""

from django.http import HttpRequest
from ninja.security import HttpBearer

from accounts.models import Player
from api.tokens import recognise
from api.v1.errors import ApiError


class TokenRequest(HttpRequest):
    """For type annotations: a request that a token has authenticated."""

    auth: Player


class PersonalToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        if not (found := recognise(token.strip())):
            return None
        if request.method != "GET" and not found.can_write:
            raise ApiError("read_only", "This token can only read. Make one that can write.")
        return found.owner
