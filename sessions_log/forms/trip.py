from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from sessions_log.forms.fields import TagsField
from sessions_log.queries.names import names_of
from sessions_log.rules.limits import LONGEST_TAG


class TripForm(forms.Form):
    """Picks a tag, or names a new one. It stores nothing: a trip is its rows."""

    name = TagsField(label=_("A new trip’s name, or one of your tags"), required=True)

    def __init__(self, data: Any, owner: Player) -> None:
        super().__init__(data)
        self.names = names_of(owner)

    def clean_name(self) -> str:
        tags = self.cleaned_data["name"]
        if len(tags) != 1:
            raise forms.ValidationError(_("Enter one name, with no commas."))
        if len(tags[0]) > LONGEST_TAG:
            raise forms.ValidationError(_("A tag has at most %d characters.") % LONGEST_TAG)
        return self.names.known_spelling("tag", tags[0])
