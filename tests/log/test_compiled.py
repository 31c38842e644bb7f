"""A compiled query keeps its SQL and nothing else."""

import pytest

from accounts.working_copy import working_copy
from sessions_log.models import Session
from sessions_log.models.compiled import Compiled
from sessions_log.queries.ledger import ledger_of
from sessions_log.queries.names import names_of


def test_each_call_has_its_own_arguments_and_todays_rows(log, strangers_log):
    @Compiled
    def venues(least, owner):
        sessions = Session.objects.filter(owner=owner, kind="cash", home_net__gte=least)
        return sessions.order_by("venue").values_list("venue")

    log.session(result=5, venue="Aria")
    strangers_log.session(result=5, venue="Wynn")
    assert venues.rows(500, log.owner.pk) == [("Aria",)]
    assert venues.rows(500, strangers_log.owner.pk) == [("Wynn",)]

    log.session(result=9, venue="Bellagio")
    assert venues.rows(501, log.owner.pk) == [("Bellagio",)]


@pytest.mark.django_db(transaction=True)
def test_a_long_job_reads_its_own_unwritten_rows(log, player):
    def read():
        return ledger_of(player).played.net.tolist(), sorted(names_of(player).venue)

    log.session(result=5, venue="Aria")
    assert read() == ([500], ["Aria"])

    with working_copy(player):
        log.session(result=-2, venue="Wynn")
        assert read() == ([500, -200], ["Aria", "Wynn"])
