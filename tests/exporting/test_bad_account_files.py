import json
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from accounts.models import Player
from sessions_log.importing import account_file
from sessions_log.models import Session, Wallet
from sessions_log.reading import Refusal

GOOD = Path(__file__).with_name("version_1.json").read_bytes()
FILE = json.loads(GOOD)
NOBODY = "00000000-0000-4000-8000-000000000000"


def changed(path, value):
    file = json.loads(GOOD)
    reduce(getitem, path[:-1], file)[path[-1]] = value
    return json.dumps(file).encode()


def places(value, path=()):
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key), each
            yield from places(each, (*path, key))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (GOOD[:-40], "damaged"),
        (b'{"a": "\xff"}', "damaged"),
        (b'{"a": ' + b"[" * 100_000, "damaged"),
        (b'{"a": ' + b"9" * 100_000 + b"}", "damaged"),
        (b'{"a": [' + b"[]," * 5_000_001, "more rows than"),
        (b'{"sessions": []}', "not a PokerRoll account"),
        (changed(["movements"], None), r"movements: Expected: \[…\]"),
        (changed(["sessions", 0, "kind"], "sng"), "kind: Expected: “cash” / “tournament”"),
        (changed(["sessions", 0, "hands"], True), "hands: Expected: a whole number"),
        (changed(["sessions", 0, "buyin"], None), "has no field 'buyin'"),
        (changed(["version"], 3), "from a newer PokerRoll"),
        (changed(["sessions", 0, "buy_in"], 12.5), r"sessions\[0\].buy_in: Expected: an amount"),
        (changed(["sessions", 0, "buy_in"], "NaN"), "Expected: an amount"),
        (changed(["sessions", 0, "buy_in"], "1.005"), "Expected: an amount"),
        (changed(["sessions", 0, "buy_in"], "-1"), "cannot be negative"),
        (changed(["sessions", 0, "buy_in"], "0.50"), "JPY has no cents"),
        (changed(["sessions", 0, "notes"], "\ud800"), r"notes: Expected: text"),
        (changed(["sessions", 0, "owner_id"], 1), "has no field 'owner_id'"),
        (changed(["sessions", 0, "wallet"], NOBODY), "Nothing in the file has this id"),
        (changed(["sessions", 0, "date"], None), r"date: It is missing"),
        (changed(["sessions", 1], FILE["sessions"][0]), "appears twice"),
        (changed(["tickets", 0, "face_value"], "110"), "A ticket is won at the finish"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_told_what_is_wrong(data, message):
    with pytest.raises(Refusal, match=message):
        account_file.read(data)


def test_a_ticket_spent_twice_loads_nothing(player):
    [spent] = [each["paid_with"] for each in FILE["sessions"] if "paid_with" in each]
    satellite = next(at for at, each in enumerate(FILE["sessions"]) if "number" in each)
    found = account_file.read(changed(["sessions", satellite, "paid_with"], spent))

    with pytest.raises(Refusal, match="already been used"):
        account_file.load(player, found)

    assert not Session.with_deleted.exists()
    assert not Wallet.objects.exists()
    assert player.currency == Player.objects.get().currency == "USD"


PATHS, VALUES = zip(*places(FILE), strict=True)
ODD = [None, True, 0, -1, 2**31 - 1, 2**70, 1e308, "", "0", "9999999999.99", "\0", [], {}, [[]]]


@settings(max_examples=50, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_no_change_to_a_file_crashes(db, data):
    path = data.draw(st.sampled_from(PATHS))
    alike = [value for other, value in zip(PATHS, VALUES, strict=True) if other[-1] == path[-1]]
    value = data.draw(st.sampled_from(ODD) | st.sampled_from(alike))
    owner = Player.objects.create(username=f"player{Player.objects.count()}")

    try:
        found = account_file.read(changed(path, value))
        account_file.load(owner, found)
    except Refusal:
        assert not Wallet.objects.filter(owner=owner).exists()
    else:
        assert Session.objects.filter(owner=owner).count() == found.sessions
