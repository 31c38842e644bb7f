"""A player's pages on a site of their own, and among players who hold a million sessions.

    python -m benchmarks.hosting.neighbours [--others 1000000]

The others are SQL copies of one made-up career. Everybody's rows are interleaved, as on a site
where all play over the same years, so no two of the player's sessions share a page of the disk.
"""

import argparse
import statistics
from collections.abc import Iterator
from contextlib import contextmanager

from django.apps import apps
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from accounts.models import Player
from benchmarks.hosting.browsers import Browser
from benchmarks.hosting.sites import POSTGRESQL, conditions, new_site
from benchmarks.scorecard import Scorecard, milliseconds
from sessions_log import demo
from sessions_log.models import Session

CAREER, REPEATS, TARGET = 1000, 40, 1.5
PAGES = {"Dashboard": "/", "Log": "/sessions/", "Reports": "/reports/", "Form": "/sessions/new/"}
FIRST_KEY = 10**6


def copy_rows(model: type[Model], copies: int) -> None:
    quote, values = connection.ops.quote_name, {}
    for field in model._meta.local_concrete_fields:
        column = quote(str(field.column))
        if field.primary_key or field.is_relation:
            values[column] = f"{FIRST_KEY} + {column} * {copies} + k"
        else:
            values[column] = f"{column} || k" if field.unique else column
    table = quote(model._meta.db_table)
    with connection.cursor() as cursor:
        cursor.execute(
            "WITH RECURSIVE n(k) AS "
            f"(SELECT 0 UNION ALL SELECT k + 1 FROM n WHERE k + 1 < {copies}) "
            f"INSERT INTO {table} ({', '.join(values)}) SELECT {', '.join(values.values())} "
            f"FROM {table} CROSS JOIN n ORDER BY id, k"
        )


@contextmanager
def site_of(copies: int) -> Iterator[tuple[Browser, int, int]]:
    """Yields a browser for one player, the port, and how many sessions are other players'."""
    with new_site() as site:
        demo.fill(original := Player.objects.create_user("player"), CAREER)
        if not POSTGRESQL:
            for hurry in ("cache_size=-2000000", "journal_mode=OFF", "foreign_keys=OFF"):
                connection.cursor().execute(f"PRAGMA {hurry}")
        with transaction.atomic():
            copy_rows(Player, copies)
            for model in apps.get_app_config("sessions_log").get_models():
                if model._base_manager.exists():
                    copy_rows(model, copies)
            if copies == 1:
                original.delete()
        if POSTGRESQL:
            connection.cursor().execute("VACUUM ANALYZE")  # as autovacuum would have, long since
        player = Player.objects.get(username=f"player{copies // 2}")
        browser, others = Browser(player), Session.objects.exclude(owner=player).count()
        connection.close()
        # Mark today's backup as made, or it would run during the measurement.
        (site.folder / "backups").mkdir()
        (site.folder / "backups" / f"daily-{timezone.now():%Y-%m-%d}-000000.sqlite3").touch()
        yield browser, site.serve().port, others


def main(others: int) -> None:
    card = Scorecard()
    with site_of(1) as alone, site_of(max(2, others // CAREER)) as crowded:
        print(f"A player with {CAREER:,} sessions; medians of {REPEATS}. {conditions()}.")
        card.table("Page", "Alone", f"Beside {crowded[2]:,} sessions", "Ratio")
        sites = [alone[:2], crowded[:2]]
        assert len({browser.get(port, "/").cents("bankroll") for browser, port in sites}) == 1
        for name, path in PAGES.items():
            turns = [[browser.get(port, path) for browser, port in sites] for _ in range(REPEATS)]
            assert {reply.status for turn in turns for reply in turn} == {200}
            one, many = (statistics.median(turn[at].seconds for turn in turns) for at in (0, 1))
            ratio = many / one
            card.row(name, *map(milliseconds, (one, many)), f"{ratio:.2f}", met=ratio <= TARGET)
    card.finish()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--others", type=int, default=1_000_000)
    main(**vars(parser.parse_args()))
