import re
from collections import defaultdict

from scripts import translations


def key(message):
    return message.context, message.id


def placeholders(text):
    return sorted(re.findall(r"%\(\w+\)[sd]|%[sd%]|\{\w*\}", text))


def test_every_message_has_a_translation():
    assert [(m.id, m.locations[0]) for m in translations.missing() if m.id] == []


def test_no_translation_is_left_over():
    used = {key(message) for message in translations.in_source()}

    assert [m.id for m in translations.translated() if key(m) not in used] == []


def test_a_message_has_one_translation():
    found = defaultdict(set)
    for message in translations.translated():
        found[key(message)].add(message.string)

    assert {text: strings for text, strings in found.items() if len(strings) > 1} == {}


def test_translations_keep_their_placeholders():
    wrong = []
    for message in translations.translated():
        last_form = (message.id[-1], message.string[-1])
        source, string = last_form if message.pluralizable else (message.id, message.string)
        if placeholders(source) != placeholders(string):
            wrong.append(source)

    assert wrong == []
