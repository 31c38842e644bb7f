"""Stables, chops, links and goals in the account file."""

import json

import pytest
from django.db.models import Q

from accounts import players
from accounts.models import Player
from sessions_log.importing import account_file, saving
from sessions_log.importing.account_file import stable_merging
from sessions_log.models import BackerLink, Chop, Goals, Movement, Session, Stable, Ticket, Wallet
from sessions_log.reading import Refusal
from sessions_log.services import deletion, imports, stables, storage, tickets
from sessions_log.services.wallets import main_wallet
from tests.exporting import office
from tests.exporting.careers import professional
from tests.exporting.tables import stored
from tests.histories import StableHistory, new_player
from tests.logbook import Logbook


def exported(log):
    return office.exported(log.owner, "json")


def load(log, data):
    log.batch = saving.new_batch(log.owner, "account.json")
    return saving.save_account(log.batch, account_file.read(data))


def figures(log):
    deals = Stable.objects.filter(owner=log.owner)
    return log.bankroll(), [(it.name, log.standing(it), log.bankroll(it)) for it in deals]


def own_and_makeup(log):
    return log.bankroll().total, log.standing(Stable.objects.get(owner=log.owner)).makeup


def with_links_and_goals(log):
    stable, wallet = professional(log)
    Goals.objects.create(owner=log.owner, hours=80, day_stop_loss=500_00)
    BackerLink.objects.create(owner=log.owner, stable=stable, digest="a" * 64)
    BackerLink.objects.create(owner=log.owner, backer="Backer A", digest="b" * 64, revoked=True)
    Player.objects.filter(pk=log.owner.pk).update(uses_taxes=True, uses_stables=False)
    return stable, wallet


@pytest.fixture(params=["in one transaction", "on a working copy"])
def two_logs(request, transactional_db, monkeypatch):
    monkeypatch.setattr(storage, "MANY_ROWS", 1 if request.param == "on a working copy" else 1000)
    return Logbook(new_player()), Logbook(new_player())


def test_a_deleted_account_comes_back_whole(two_logs):
    log, copy = two_logs
    with_links_and_goals(log)
    data, before = exported(log), stored(log.owner)
    players.remove(log.owner)
    assert not any(model._base_manager.exists() for model in (Stable, Chop, BackerLink, Goals))

    load(copy, data)

    assert own_and_makeup(copy) == (3120_00, 1500_00)
    assert (stored(copy.owner), exported(copy)) == (before, data)
    assert (load(copy, data).new, copy.batch.pk, stored(copy.owner)) == (0, None, before)
    deletion.forget_deleted(copy.owner)
    assert (Chop.with_deleted.count(), own_and_makeup(copy)) == (1, (3120_00, 1500_00))


def test_a_second_account_on_the_site_takes_no_link_and_is_told(two_logs):
    log, copy = two_logs
    with_links_and_goals(log)

    plan = load(copy, exported(log))

    assert "another account on this site" in plan.remarks[-1]
    assert set(BackerLink.objects.values_list("owner", flat=True)) == {log.owner.pk}
    assert figures(copy) == figures(log)


def test_a_link_that_is_taken_during_the_load_is_left_out(two_logs, monkeypatch):
    log, copy = two_logs
    with_links_and_goals(log)
    looks = iter([lambda *_all: set(), stable_merging.stored_on_the_site])
    monkeypatch.setattr(stable_merging, "stored_on_the_site", lambda *args: next(looks)(*args))

    load(copy, exported(log))

    assert set(BackerLink.objects.values_list("owner", flat=True)) == {log.owner.pk}
    assert figures(copy) == figures(log)


def test_undoing_the_import_takes_it_all_away(two_logs):
    log, copy = two_logs
    with_links_and_goals(log)
    data = exported(log)
    players.remove(log.owner)
    load(copy, data)

    imports.undo(copy.batch)

    tables = Stable, Chop, BackerLink, Goals, Session, Movement
    assert [model._base_manager.count() for model in tables] == [0, 0, 1, 0, 0, 0]  # the revoked
    assert Wallet.objects.count() == 1


def test_undoing_keeps_a_deal_that_has_been_played_for_since(log, strangers_log):
    professional(log)
    load(strangers_log, exported(log))
    wallet = Wallet.objects.get(owner=strangers_log.owner, stable__isnull=False)
    strangers_log.session(result=-70, wallet=wallet)

    imports.undo(strangers_log.batch)

    assert own_and_makeup(strangers_log) == (0, 70_00)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_random_histories_come_back_the_same(db, seed):
    log, copy = Logbook(new_player(currency=["USD", "BRL", "JPY"][seed % 3])), Logbook(new_player())
    StableHistory(seed, 60)(log.owner)
    data = exported(log)

    load(copy, data)

    assert figures(copy) == figures(log)
    assert (stored(copy.owner), exported(copy)) == (stored(log.owner), data)
    assert (load(copy, data).new, stored(copy.owner)) == (0, stored(log.owner))


def test_an_account_in_use_gains_the_deal_and_keeps_its_own_money(log, strangers_log):
    with_links_and_goals(log)
    strangers_log.session(result=5)

    plan = load(strangers_log, exported(log))

    assert own_and_makeup(strangers_log) == (3125_00, 1500_00)
    assert "only into an empty account" in plan.remarks[-1]


def test_a_later_file_brings_its_later_chop(log, strangers_log):
    stable, wallet = professional(log)
    load(strangers_log, exported(log))
    log.session("2026-05-01", result=2500, wallet=wallet)
    log.chop(stable, "2026-05-31")

    load(strangers_log, exported(log))

    assert own_and_makeup(strangers_log) == (3620_00, 0)


def test_money_that_was_chopped_again_is_not_chopped_twice(log):
    stable, _wallet = log.stable_example()
    log.chop(stable, "2026-03-31")
    data = exported(log)
    deletion.delete(log.owner, chops=Chop.objects.all())
    deletion.forget_deleted(log.owner)
    log.chop(stable, "2026-04-02")

    plan = load(log, data)

    assert (plan.new, own_and_makeup(log)) == (0, (2000_00, 0))
    assert "may be the same money" in plan.remarks[-1]
    assert Movement.with_deleted.filter(~Q(deleted=None), chop__date="2026-03-31").count() == 2


def test_an_older_file_reopens_no_link_and_no_chop(log):
    stable, _wallet = with_links_and_goals(log)
    data = exported(log)
    BackerLink.objects.update(revoked=True)
    deletion.delete(log.owner, chops=Chop.objects.all())

    load(log, data)

    assert not BackerLink.objects.filter(revoked=False).exists()
    assert log.standing(stable).to_chop == 2500_00


def test_a_revoked_link_outlives_its_deal_so_that_no_file_reopens_it(log, strangers_log):
    with_links_and_goals(log)
    data = exported(log)
    players.remove(log.owner)
    load(strangers_log, data)
    BackerLink.objects.update(revoked=True)
    imports.undo(strangers_log.batch)

    assert load(strangers_log, data).is_fresh
    assert not BackerLink.objects.filter(revoked=False).exists()


def test_a_wallet_keeps_its_owner_and_the_player_is_told(log):
    wallet = log.wallet("USD")
    log.session(result=-10, wallet=wallet)
    as_own = exported(log)
    stable = log.stable(wallet)
    as_theirs = exported(log)

    assert "the money of Aces here, and your own money in the file" in load(log, as_own).remarks[-1]
    assert own_and_makeup(log) == (0, 10_00)
    stables.remove_stable(log.owner, stable)
    assert "your own money here, and the money of Aces" in load(log, as_theirs).remarks[-1]
    assert (log.bankroll().total, Stable.objects.count()) == (-10_00, 0)


def test_a_stables_rows_do_not_go_into_an_own_wallet_of_the_same_name(log, strangers_log):
    _stable, wallet = professional(log)
    strangers_log.session(result=5, wallet=strangers_log.wallet("USD", wallet.name))
    before = stored(strangers_log.owner)

    with pytest.raises(Refusal, match=r"your own money here.*Rename yours"):
        load(strangers_log, exported(log))

    assert stored(strangers_log.owner) == before


def test_a_chop_is_refused_where_its_wallet_is_the_players_own(log, strangers_log):
    log.session(result=10, wallet=(wallet := log.wallet("USD")))
    load(strangers_log, exported(log))
    log.chop(log.stable(wallet), "2026-03-31")

    with pytest.raises(Refusal, match="A chop needs it"):
        load(strangers_log, exported(log))


def one(file, name, /, **fields):
    """The last record of a list with these fields."""
    return [each for each in file[name] if fields.items() <= each.items()][-1]


def wallet_id(file, name):
    return one(file, "wallets", name=name)["id"] if name else file["wallets"][0]["id"]


def moved(name, to, key="wallet", **fields):
    return lambda file: one(file, name, **fields).update({key: wallet_id(file, to)})


def changed(name, only=(), /, **values):
    return lambda file: one(file, name, **dict(only)).update(values)


def dropped(name, **fields):
    return lambda file: file[name].remove(one(file, name, **fields))


def main_wallet_in_a_deal(file):
    file["wallets"][0]["stable"] = file["stables"][0]["id"]


EDITS = {
    r"stables\[1\].player_share: Expected: a share from 0": changed("stables", player_share="101"),
    r"chops\[1\].player_share: Expected: a share": changed("chops", player_share="100.5"),
    "your part is \\$2,000.00": changed("chops", players_part="3000.00"),
    "kind “income”: it needs 1, and has 0": dropped("movements", kind="income"),
    "kind “chop”: it needs 1, and has 0": dropped("movements", kind="chop"),
    "disagrees with it in “amount”": changed("movements", {"kind": "income"}, amount="2500.00"),
    "disagrees with it in “date”": changed("chops", date="2026-04-01"),
    "disagrees with it in “deleted”": lambda file: file["chops"][0].pop("deleted"),
    "must leave its stable’s wallet": moved("movements", "Other", kind="chop"),
    "must reach your own wallet": moved("movements", "Other", kind="income"),
    "only a chop on the stable’s page": changed("movements", {"kind": "deposit"}, kind="income"),
    "to_wallet: These wallets have different": moved(
        "movements", "Other", "to_wallet", kind="move"
    ),
    "paid_with: This ticket and this wallet": moved("tickets", "Other"),
    "The first wallet is the main one": main_wallet_in_a_deal,
    "No wallet in the file is in CHF": changed("stables", currency="CHF"),
    "No wallet in the file is in this deal": changed("wallets", {"name": "Other"}, stable=None),
    r"stables\[0\].name: It appears twice": changed("stables", name="ACES"),
    "cannot end before it starts": changed("stables", end="1999-01-01"),
    "either a stable or a backer": changed("links", backer=""),
    "digest: Expected: SHA-256": changed("links", digest="open"),
    r"links\[1\]: It appears twice": changed("links", digest="a" * 64),
    "goals.hours: Expected: a whole number": lambda file: file["goals"].update(hours=0),
}


def test_a_file_edited_by_hand_is_told_what_is_wrong(log):
    with_links_and_goals(log)
    log.stable(log.wallet("USD", "Other"), name="Kings")
    log.movement("move", -10, to_wallet=log.wallet("USD", "Bank"), to_amount=10)
    gift = Ticket(face_value=11_00, wallet=main_wallet(log.owner), date=log.owner.today())
    log.tournament(buy_in=11, cash_out=0, paid_with=tickets.add_gift(log.owner, gift))
    data = exported(log)
    account_file.read(data)

    for message, edit in EDITS.items():
        edit(file := json.loads(data))
        with pytest.raises(Refusal, match=message):
            account_file.read(json.dumps(file).encode())
