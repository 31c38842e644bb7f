"""Read a page as a browser would."""

import re
from html import unescape
from html.parser import HTMLParser


def text_of(response):
    html = re.sub(r"<(template|datalist|noscript)\b.*?</\1>", "", response.text, flags=re.S)
    return " ".join(unescape(re.sub("<[^>]+>", " ", html)).split())


def figure(response, element_id):
    found = re.search(rf'<(\w+)[^>]*\sid="{element_id}"[^>]*>(.*?)</\1\s*>', response.text, re.S)
    return " ".join(unescape(re.sub("<[^>]+>", " ", found[2])).split())


class _Form(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.open = {}, None

    def handle_starttag(self, tag, attributes):
        attrs = dict(attributes)
        if tag == "input" and "name" in attrs:
            if attrs.get("type") not in ("radio", "checkbox") or "checked" in attrs:
                self.values[attrs["name"]] = attrs.get("value", "")
        elif tag in ("select", "textarea"):
            self.open = tag, attrs["name"]
        elif (
            tag == "option"
            and self.open
            and ("selected" in attrs or self.open[1] not in self.values)
        ):
            self.values[self.open[1]] = attrs["value"]

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None


def form_of(response):
    """What the page's main form would send if nothing were typed."""
    main = re.search(r'<form\s+class="card[^>]*>(.*?)</form>', response.text, re.S)[1]
    parser = _Form()
    parser.feed(re.sub(r"<template\b.*?</template>", "", main, flags=re.S))
    return parser.values


def answers_of(response):
    """Each answer that the page's questions offer, by its label: the field to send for it."""
    found = re.findall(r'name="(confirm-[^"]+)"\s+value="([^"]+)"[^>]*>([^<]+)', response.text)
    return {unescape(label): {name: value} for name, value, label in found}


def answer(client, page, words, **typed):
    """Choose the one answer whose label has these words, and send the form again."""
    (chosen,) = (field for label, field in answers_of(page).items() if words in label)
    return client.post(
        page.wsgi_request.get_full_path(), form_of(page) | chosen | typed, follow=True
    )


def submit(client, url, **typed):
    """Open a page, type over some of its fields, and send it."""
    return client.post(url, form_of(client.get(url)) | typed, follow=True)
