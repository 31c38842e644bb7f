from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from sessions_log.forms.change_of_owner import consequences
from sessions_log.forms.fields import WHERE, NameField, PickField, TagsField
from sessions_log.forms.questions import AskingForm
from sessions_log.forms.session import big_blind_in
from sessions_log.models import Movement, Session, Tag, Wallet
from sessions_log.queries.names import names_of

UNCHANGED = _("Leave as it is")


class BulkEditForm(AskingForm):
    """A blank field leaves the rows as they are."""

    venue = NameField(label=_("Venue"), suggest="venue-names")
    game = NameField(label=_("Game"), suggest="game-names")
    stakes = NameField(label=_("Stakes"), suggest="stakes-names")
    where = forms.ChoiceField(label=_("Where"), choices=[("", UNCHANGED), *WHERE], required=False)
    add_tags = TagsField(label=_("Add tags"))
    remove_tags = TagsField(label=_("Remove tags"))

    def __init__(
        self, data: Any, owner: Player, sessions: QuerySet[Session], movements: QuerySet[Movement]
    ) -> None:
        super().__init__(data)
        self.names, self.sessions, self.movements = names_of(owner), sessions, movements
        if len(wallets := Wallet.objects.filter(owner=owner)) > 1:
            note = _(
                "The amounts keep their numbers, in that wallet’s currency. "
                "Moves between wallets are left as they are."
            )
            self.fields["wallet"] = PickField(
                wallets, str(UNCHANGED), label=_("Wallet"), help_text=note
            )

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            self.add_error(None, _("Fill in what you want to change."))
        wallet = self.cleaned_data.get("wallet")
        if wallet and (said := consequences(self.sessions, self.movements, wallet)):
            self.confirm("owner", " ".join(said), str(_("Yes, move them")))

    def changes(self) -> dict[str, object]:
        cleaned = self.cleaned_data
        named = (name for name in ("venue", "game", "stakes") if cleaned[name])
        changes: dict[str, object] = {
            name: self.names.known_spelling(name, cleaned[name], self._current(name))
            for name in named
        }
        if cleaned["stakes"]:
            changes["big_blind"] = big_blind_in(cleaned["stakes"])
        if cleaned["where"]:
            changes["live"] = cleaned["where"] == "live"
        if cleaned.get("wallet"):
            changes["wallet"] = cleaned["wallet"]
        return changes

    def tags_to_add(self) -> list[str]:
        tags = Tag.objects.filter(taggings__session__in=self.sessions)
        current = set(tags.values_list("name", flat=True))
        current.update(tag for each in self.movements.exclude(tag_lines="") for tag in each.tags)
        return self.names.known_tags(self.cleaned_data["add_tags"], current)

    def _current(self, field: str) -> set[str]:
        """The names that the chosen rows have now."""
        chosen = [self.sessions, self.movements] if field == "venue" else [self.sessions]
        return {name for rows in chosen for name in rows.values_list(field, flat=True)}


class RenameVenueForm(forms.Form):
    old = forms.CharField(strip=False, widget=forms.HiddenInput)
    new = NameField(
        label=_("New name"),
        suggest="venue-names",
        required=True,
        help_text=_("Give it the name of another venue to merge the two."),
    )
