"""The tables that the JSON format carries, and what an account has in them."""

from accounts.models import Player
from sessions_log import models
from sessions_log.own_files import account

# `words` is derived for search, and has the tags in whichever order they were typed.
_OF_THE_SERVER = ("id", "owner", "version", "batch", "words")
CARRIED = {
    Player: account.Preferences,
    models.Wallet: account.WalletRecord,
    models.Session: account.SessionRecord,
    models.Period: account.PeriodRecord,
    models.Rebuy: account.RebuyRecord,
    models.Stake: account.StakeRecord,
    models.Movement: account.MovementRecord,
    models.Ticket: account.TicketRecord,
    models.Stable: account.StableRecord,
    models.Chop: account.ChopRecord,
    models.BackerLink: account.LinkRecord,
    models.Goals: account.GoalsRecord,
    models.Deletion: account.DeletionRecord,
    models.SiteRecord: account.SiteRecordsRecord,
}


def stored(owner):
    """Straight from the tables, derived columns too, so that it owes nothing to the exporter."""
    found = {}
    for model in CARRIED.keys() - {Player}:
        fields = [f for f in model._meta.concrete_fields if f.name not in _OF_THE_SERVER]
        columns = [f"{f.name}__uuid" if f.is_relation else f.name for f in fields]
        whose = "owner" if hasattr(model, "owner") else "session__owner"
        rows = model._base_manager.filter(**{whose: owner}).values(*columns)
        found[model.__name__] = {row.get("uuid"): row for row in rows}
    tags = models.Tagging.objects.filter(tag__owner=owner).values_list("session__uuid", "tag__name")
    player = Player.objects.values(*account.Preferences.model_fields).get(pk=owner.pk)
    return found | {"tags": set(tags), "player": player}
