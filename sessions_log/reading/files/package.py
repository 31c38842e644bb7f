"""Read the XML in a zip in bounded memory."""

import io
from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element, XMLPullParser
from zipfile import ZipFile

import defusedxml.ElementTree

from sessions_log.reading import limits

_CHUNK = 16_384
_DEEPEST = 100
# Excel's "Strict Open XML" differs in its namespaces, which openpyxl does not know.
_STRICT = {
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
}


class Package:
    """An .xlsx or .ods file. The names of its parts ignore case."""

    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self.parts = {part.filename.lower().replace("\\", "/"): part for part in archive.filelist}

    def chunks(self, name: str) -> Iterator[bytes]:
        with self.archive.open(self.parts[name.lower()]) as file:
            first = file.read(_CHUNK)
            # Entities are declared before the root, so the rest can go to the quicker C parser.
            next(defusedxml.ElementTree.iterparse(io.BytesIO(first), ["start"], forbid_dtd=True))
            for strict, usual in _STRICT.items():
                first = first.replace(strict, usual)
            yield first
            yield from iter(partial(file.read, _CHUNK), b"")

    def read(self, name: str) -> bytes:
        limits.check_unpacked(self.parts[name.lower()].file_size, limits.ROW_BYTES)
        return b"".join(self.chunks(name))

    def elements(self, name: str, *tags: str) -> Iterator[tuple[Element, list[Element]]]:
        """Each element with one of the tags, and those around it. Nothing read is kept."""
        parser: XMLPullParser[Element] = XMLPullParser(["start", "end"])
        around: list[Element] = []
        wanted, held = None, 0
        for chunk in self.chunks(name):
            parser.feed(chunk)
            if (held := held + len(chunk)) > limits.ROW_BYTES or len(around) > _DEEPEST:
                raise limits.too_many_cells()
            for event, element in parser.read_events():  # type: ignore[misc]
                if wanted is not None and element is not wanted:
                    continue
                assert isinstance(element, Element)
                if event == "start" and element.tag in tags:
                    wanted = element
                elif event == "start":
                    around.append(element)
                else:
                    if wanted is None:
                        around.pop()
                    else:
                        yield wanted, around
                    wanted, held = None, 0
                    if around:
                        del around[-1][:]
        parser.close()
