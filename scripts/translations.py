"""Find every message in the source. `python -m scripts.translations` prints those untranslated.

Each part of the product has its own .po file, and each message is in only one of them.
"""

import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import django
from babel.messages import Catalog, Message, extract, pofile
from django.utils.translation import templatize

from pokerroll.assets import read_catalog

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ["accounts", "api", "calculators", "design", "notation", "pokerroll", "sessions_log"]
KEYWORDS = extract.DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
    "npgettext_lazy": ((1, "c"), 2, 3),
}


def _sources() -> Iterator[tuple[Path, str]]:
    for package in PACKAGES:
        for file in sorted((ROOT / package).rglob("*.py")):
            yield file, file.read_text(encoding="utf-8")
    for file in sorted((ROOT / "templates").rglob("*.*")):
        lines = templatize(file.read_text(encoding="utf-8")).splitlines()
        yield file, "\n".join(line.strip() for line in lines)


def in_source() -> Catalog:
    catalog = Catalog(locale="pt_BR")
    for file, code in _sources():
        for line, text, _, context in extract.extract(
            "python", io.BytesIO(code.encode()), KEYWORDS
        ):
            catalog.add(text, locations=[(str(file.relative_to(ROOT)), line)], context=context)
    return catalog


def translated() -> list[Message]:
    files = sorted((ROOT / "locale").rglob("*.po"))
    return [message for file in files for message in read_catalog(file) if message.id]


def missing() -> Catalog:
    catalog = in_source()
    for message in translated():
        forms = [message.string] if isinstance(message.string, str) else message.string
        if forms and all(forms) and not message.fuzzy:
            catalog.delete(message.id, message.context)
    return catalog


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pokerroll.settings")
    django.setup()
    pofile.write_po(sys.stdout.buffer, missing(), width=0, omit_header=True, include_lineno=False)
