"""Get static files and translations ready at start, with no build step and no gettext."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from babel.messages import Catalog, mofile, pofile


def fingerprint(files: Iterable[Path], salt: str = "") -> str:
    digest = hashlib.sha256(salt.encode())
    for file in sorted(files):
        if file.is_file():
            digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:10]


def read_catalog(file: Path) -> Catalog:
    with file.open("rb") as source:
        return pofile.read_po(source, locale=file.parts[-3], abort_invalid=True)


def compiled_translations(source: Path, cache: Path) -> Path:
    """Returns a folder, named by a hash of the .po files, with one merged .mo per language."""
    folder = cache / f"locale-{fingerprint(source.rglob('*.po'))}"
    for messages in source.glob("*/LC_MESSAGES"):
        target = folder / messages.relative_to(source) / "django.mo"
        if not target.exists():
            _compile(messages, target)
    return folder


def _compile(messages: Path, target: Path) -> None:
    # Merge into the first file to keep its header: Babel's default has a third plural form.
    merged, *others = map(read_catalog, sorted(messages.glob("*.po")))
    for catalog in others:
        for message in catalog:
            if message.id:
                merged[message.id] = message
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_suffix(f".{os.getpid()}")
    with draft.open("wb") as out:
        mofile.write_mo(out, merged)
    draft.replace(target)
