"""Template tags for the timer bar. Its script fills in the same markup as the server does."""

import json
from urllib.parse import quote
from uuid import uuid4

from django import template
from django.urls import reverse

from accounts.models import Player
from notation import formatting
from sessions_log.live.blanks import blanks
from sessions_log.live.state import (
    Json,
    amount_for_input,
    game_of,
    games_of,
    state_of,
    timed_sessions,
)
from sessions_log.models import Session
from sessions_log.rules import clock

register = template.Library()


@register.inclusion_tag("sessions_log/live/timers.html", takes_context=True)
def timers(context: template.Context, place: str = "dock") -> Json:
    """`place` is "dock", above the navigation, or "page"."""
    player = context.get("user")
    state = state_of(player) if isinstance(player, Player) else None
    shown = sorted(
        map(_timer_context, state["timers"] if state else []), key=lambda each: each["rank"]
    )
    return _form_context(context) | {
        "place": place,
        "state": json.dumps(state, separators=(",", ":")),
        "timers": shown,
        "others": sum(each["state"] != Session.State.BAGGED for each in shown) - 1,
        "blanks": blanks(place),
    }


@register.inclusion_tag("sessions_log/live/games.html", takes_context=True)
def usual_games(context: template.Context) -> Json:
    player = context["user"]
    bagged = _bagged(player)
    games = [
        game | {"is_bagged": _is_among(game, bagged), "tickets": _tickets_for(game, context)}
        for game in games_of(player)
    ]
    of_page = {name: context[name] for name in ("request", "form", "offers")}
    return _form_context(context) | of_page | {"games": games}


def _tickets_for(game: Json, context: template.Context) -> list[Json]:
    kind, wallet = game["fields"]["kind"], game["fields"]["wallet"]
    held = context["offers"]["tickets"] if kind == Session.Kind.TOURNAMENT else None
    return [ticket for ticket in held or () if wallet in ticket["wallets"]]


@register.inclusion_tag("sessions_log/live/shortcut.html", takes_context=True)
def start_usual_game(context: template.Context, usual: list[Session]) -> Json:
    """A button that starts the usual game, above the session form, if there is a usual game."""
    player = context["user"]
    game = game_of(usual[0]) if usual else None
    bagged = _bagged(player)
    if game and _is_among(game, bagged):
        game = None
    return _form_context(context) | {"game": game, "bagged": next(iter(bagged), None)}


def _bagged(player: Player) -> list[Session]:
    return [each for each in timed_sessions(player) if each.state == Session.State.BAGGED]


def _is_among(game: Json, bagged: list[Session]) -> bool:
    """A bagged tournament is resumed: starting it again would count its buy-in twice."""
    return any(
        all(game["fields"][name] == getattr(each, name) for name in ("kind", "name", "venue"))
        for each in bagged
    )


def _form_context(context: template.Context) -> Json:
    request = context.get("request")
    here = request.get_full_path() if request and request.method == "GET" else ""
    action = reverse("tap") + (f"?next={quote(here, safe='')}" if here else "")
    return {"token": uuid4() if request else "", "action": action}


def _timer_context(timer: Json) -> Json:
    stretch = clock.now() - timer["since"] if timer["state"] == Session.State.RUNNING else 0
    minutes = int(timer["played"] + max(0, stretch)) // 60
    usual = {"rebuy": timer["entry"], "add_on": timer["entry"]}
    usual |= {rebuy["kind"]: rebuy["amount"] for rebuy in timer["rebuys"]}
    last = timer["rebuys"][-1] if timer["rebuys"] else None
    amounts = usual | {"buy_in": timer["buy_in"]} | ({"last": last["amount"]} if last else {})
    return {
        **timer,
        "shown": {
            name: formatting.money(cents, timer["currency"]) for name, cents in amounts.items()
        },
        "typed": {kind: amount_for_input(cents) for kind, cents in usual.items()},
        "bounties": amount_for_input(timer["bounties"] or None),
        "clock": f"{minutes // 60}:{minutes % 60:02}",
        "overnight": stretch >= clock.OVERNIGHT,
        "last": last,
        "rank": timer["state"] == Session.State.BAGGED,
    }
