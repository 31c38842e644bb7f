"""Made-up files, and the steps through the import page."""

import re

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from sessions_log.models import ImportBatch
from sessions_log.services.imports import undo
from tests.pages import _Form


def sheet(*rows, header="Date,Buy-in,Cash-out"):
    return "\n".join([header, *rows])


def summary(number, name, day, ending, buy_in="$9+$1"):
    return (
        f"Tournament #{number}, {name}, Hold'em No Limit\nBuy-in: {buy_in}\n400 Players\n"
        f"Tournament started 2026/03/{day:02} 18:00:00\n{ending}\n\n"
    )


ADVANCED = "You have advanced to Day 2.\nYou received a total of $0 Entry$3."
DAY_1 = summary(501, "Spring Main [Day 1]", 1, ADVANCED)
FLIGHT_B = summary(502, "Spring Main [Day 1]", 2, ADVANCED)
DAY_2 = summary(
    601,
    "Spring Main [Day 2]",
    8,
    "You finished the tournament in 7th place.\nYou received a total of $120.",
)


def sharkscope(*numbers):
    header = "Network, Player, Game ID, Stake, Date, Entrants, Rake, Game, Result, Position, Prize"
    rows = (f"GGNetwork, me, {n}, 9, 2026-03-01 21:00, 400, 1, H, -9, 200, " for n in numbers)
    return sheet(*rows, header=header)


def undo_last():
    undo(ImportBatch.objects.latest("pk"))


def everything():
    """The whole log, without what only counts its writes."""
    models = apps.get_app_config("sessions_log").get_models()
    return {
        model.__name__: [
            row | {"version": 0} for row in model._base_manager.order_by("pk").values()
        ]
        for model in models
    }


def upload(client, content, name="log.csv"):
    data = content.encode() if isinstance(content, str) else content
    return client.post("/import/", {"file": SimpleUploadedFile(name, data)}, follow=True)


def send(client, page, action="update", **fields):
    """The preview's form as it stands, with `fields` changed."""
    form = re.search(
        r'<form\s+id="review"[^>]*\saction="([^"]+)"[^>]*>(.*?)</form>', page.text, re.S
    )
    parser = _Form()
    parser.feed(form[2])
    return client.post(form[1], parser.values | fields | {"action": action}, follow=True)
