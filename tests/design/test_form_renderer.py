"""The renderer writes the HTML that Django's own widget templates would."""

import datetime as dt
from decimal import Decimal

import pytest
from django import forms
from django.forms.renderers import DjangoTemplates
from django.test.html import parse_html
from django.utils import translation

MARKUP = "\"><script>'&"
CHOICES = [("", "–"), (MARKUP, MARKUP), (MARKUP + "s", [(0, Decimal("1.5")), (True, "Yes")])]


class Everything(forms.Form):
    text = forms.CharField(
        label=MARKUP,
        help_text=MARKUP,
        max_length=3,
        widget=forms.TextInput({"placeholder": MARKUP, "data-on": True, "data-off": False}),
    )
    number = forms.IntegerField(initial=0, min_value=0)
    email = forms.EmailField(required=False, disabled=True)
    password = forms.CharField(widget=forms.PasswordInput)
    search = forms.CharField(widget=forms.SearchInput)
    hidden = forms.CharField(widget=forms.HiddenInput)
    date = forms.DateField(initial=dt.date(2025, 3, 1))
    time = forms.TimeField(initial=dt.time(19, 30))
    checkbox = forms.BooleanField(label=MARKUP)
    notes = forms.CharField(widget=forms.Textarea)
    select = forms.ChoiceField(choices=CHOICES)
    several = forms.MultipleChoiceField(choices=CHOICES, initial=[0, True])
    radio = forms.ChoiceField(
        label=MARKUP, choices=CHOICES, widget=forms.RadioSelect({"class": "switch"})
    )


@pytest.mark.parametrize("language", ["en", "pt-br"])
@pytest.mark.parametrize("data", [None, {}, dict.fromkeys(Everything.base_fields, MARKUP)])
def test_widgets_are_as_django_writes_them(data, language):
    ours, theirs = Everything(data), Everything(data, renderer=DjangoTemplates())

    with translation.override(language):
        for name in ours.fields:
            assert parse_html(str(ours[name])) == parse_html(str(theirs[name]))


def test_labels_help_errors_and_values_stay_text():
    html = str(Everything(dict.fromkeys(Everything.base_fields, MARKUP)))

    assert "<script>" not in html
    assert '<p class="help" id="id_text_helptext">&quot;&gt;&lt;script&gt;' in html
    assert '<ul class="errorlist" id="id_text_error">' in html


def test_a_note_keeps_its_first_line_break():
    assert ">\n\nlate</textarea>" in str(Everything({"notes": "\nlate"})["notes"])
