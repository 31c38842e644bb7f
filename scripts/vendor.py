"""Refresh static/vendor from npm: `python scripts/vendor.py`.

It needs Node and `pip install "fonttools[woff]"`, which nothing else does.
"""

import re
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

VENDOR = Path(__file__).resolve().parent.parent / "static" / "vendor"
UPLOT = "uplot@1.6.32"
LUCIDE = "lucide-static@1.94.0"
INTER = "@fontsource-variable/inter@5.3.2"
ICONS = """
    arrow-left-right calculator chart-column chart-line check chevron-left chevron-right cloud-off
    copy download handshake info key-round keyboard link list log-out mail menu pause plane play
    plus printer scale search settings share shield-check sliders-horizontal target ticket timer
    trash-2 triangle-alert upload users wallet x
"""


def download(package: str, folder: str) -> tarfile.TarFile:
    name = subprocess.check_output(["npm", "pack", "--silent", package], cwd=folder, text=True)
    return tarfile.open(Path(folder, name.strip()))


def read(archive: tarfile.TarFile, name: str) -> str:
    member = archive.extractfile(f"package/{name}")
    assert member
    return member.read().decode()


def symbol(name: str, svg: str) -> str:
    shapes = " ".join(re.split(r"<svg[^>]*>|</svg>", svg)[1].split())
    return f'<symbol id="{name}" viewBox="0 0 24 24">{shapes}</symbol>\n'


def patch_locale(uplot: str) -> str:
    """uPlot's source, patched to load when the browser's language is invalid (`en-US@posix`)."""
    patched, count = re.subn(r'(?<=NumberFormat)\(\w+\?\w+\.language:"en-US"\)', "()", uplot)
    assert count == 1
    return patched


def write_font(inter: tarfile.TarFile, folder: str) -> None:
    """Inter's Latin letters, in only the weights of tokens.css, to keep the page small."""
    member = inter.getmember("package/files/inter-latin-wght-normal.woff2")
    inter.extract(member, folder, filter="data")
    instancer = [sys.executable, "-m", "fontTools.varLib.instancer", "--quiet"]
    files = ["-o", str(VENDOR / "inter.woff2"), str(Path(folder, member.name))]
    subprocess.check_call([*instancer, "--no-recalc-timestamp", *files, "wght=400:650"])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        with download(UPLOT, folder) as uplot:
            files = {
                "uplot.min.js": patch_locale(read(uplot, "dist/uPlot.iife.min.js")),
                "uplot.min.css": read(uplot, "dist/uPlot.min.css"),
                "uplot.LICENSE": read(uplot, "LICENSE"),
            }
        with download(LUCIDE, folder) as lucide:
            symbols = "".join(symbol(n, read(lucide, f"icons/{n}.svg")) for n in ICONS.split())
            files["icons.svg"] = f'<svg xmlns="http://www.w3.org/2000/svg">\n{symbols}</svg>\n'
            files["icons.LICENSE"] = read(lucide, "LICENSE")
        with download(INTER, folder) as inter:
            write_font(inter, folder)
            files["inter.LICENSE"] = read(inter, "LICENSE")
    for name, text in files.items():
        (VENDOR / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
