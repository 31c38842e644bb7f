"""Reading a log as columns, with SQL that is built once."""

import datetime as dt

import pytest
from django.db.models import F, Q

from sessions_log.models import Session
from sessions_log.queries.columns import Sparse, columns_of, compiled_columns
from sessions_log.queries.ledger import all_sessions, ledger_of
from sessions_log.queries.selection import EVERYTHING

COLUMNS = {"net": F("home_net"), "hands": F("hands"), "live": Q(live=True)}
THIRD, FIFTH = dt.date(2026, 1, 3), dt.date(2026, 1, 5)


def rows(columns):
    return sorted(zip(*(columns[name].tolist() for name in COLUMNS), strict=True))


def test_a_row_keeps_its_values_together_and_null_reads_as_zero(log):
    log.session(result=-12.34, live=False, hands=500)
    log.session(result=90_000_000)

    expected = [(-1234, 500, False), (9_000_000_000, 0, True)]
    assert rows(compiled_columns(all_sessions, log.owner, COLUMNS)) == expected
    assert rows(columns_of(Session.objects.all(), COLUMNS)) == expected


def test_a_sparse_column_lands_on_its_own_rows(log):
    for day, hands in ((5, 50), (2, 20), (4, 40), (3, 30)):
        log.session(f"2026-01-0{day}", result=day, hands=hands, live=day > 3)
    sparse = COLUMNS | {"id": F("id"), "hands": Sparse(F("hands"), Q(live=False), otherwise=-1)}

    assert rows(compiled_columns(all_sessions, log.owner, sparse)) == [
        (200, 20, False),
        (300, 30, False),
        (400, -1, True),
        (500, -1, True),
    ]


def test_no_rows_give_empty_columns(player):
    assert rows(compiled_columns(all_sessions, player, COLUMNS)) == []
    assert rows(columns_of(Session.objects.none(), COLUMNS)) == []


def test_sql_that_was_built_for_one_player_reads_the_next_ones_rows_afresh(log, strangers_log):
    log.session(result=1)
    assert log.bankroll().total == 100
    assert strangers_log.bankroll().total == 0
    strangers_log.session(result=20)
    log.session(result=300)
    assert (log.bankroll().total, strangers_log.bankroll().total) == (30100, 2000)


def test_a_filter_on_one_query_does_not_reach_the_next(log):
    log.session(result=1)
    assert not Session.objects.filter(live=False).exists()
    assert Session.objects.count() == 1


@pytest.mark.parametrize(
    ("selection", "nets", "deposits"),
    [
        (EVERYTHING.between(THIRD, FIFTH), [300, 500], [30]),
        (EVERYTHING.between(None, THIRD), [200, 300], [30]),
        (EVERYTHING.between(THIRD, None).between(FIFTH, None), [500, 600], [60]),
        (EVERYTHING.between(THIRD, FIFTH).narrowed(Q(live=False)), [500], []),
    ],
)
def test_a_period_holds_the_whole_of_its_first_and_last_days(log, selection, nets, deposits):
    for day in (6, 2, 5, 3):
        log.session(f"2026-01-0{day}", result=day, live=day != 5)
    log.movement("deposit", 0.6, "2026-01-06")  # a deposit is the first row of its day
    log.movement("deposit", 0.3, "2026-01-03")

    ledger = ledger_of(log.owner, selection)
    assert ledger.played.net.tolist() == nets
    assert ledger.movements.change[ledger.movements.selected].tolist() == deposits
