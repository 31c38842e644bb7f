"""Install PokerRoll as players do, outside the checkout, then serve it and sign up.

    python3 .ci/install.py [--run-py]

pip installs a wheel built here. uv, which docs/install.md uses, installs the last commit from a git
URL and then upgrades it from the folder. With --run-py, run.py sets up a copy of the checkout
instead. Each uses the Python that runs this script, and gets a home folder of its own.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
UV = "uv==0.13.15"
PASSWORD = "river-card-42"


def run(*command: object, env: dict[str, str] | None = None) -> None:
    subprocess.run([str(word) for word in command], env=env, check=True)


class Browser:
    def __init__(self, address: str) -> None:
        self.address = address
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self.opener.addheaders = [("Accept-Language", "pt-BR")]

    def get(self, path: str, form: dict[str, str] | None = None) -> str:
        body = urlencode(form).encode() if form else None
        with self.opener.open(self.address + path, body, timeout=60) as response:
            return str(response.read().decode(errors="replace"))

    def submit(self, path: str, **typed: str) -> str:
        [token, *_] = re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(path))
        return self.get(path, {"csrfmiddlewaretoken": token, **typed})


@contextmanager
def serving(program: Sequence[Path], home: Path) -> Iterator[Browser]:
    """Yields a browser for the site that `program` serves on a free port."""
    home.mkdir(exist_ok=True)
    env = {"HOME": str(home), "PATH": os.defpath}
    command = [*map(str, program), "--port", "0"]
    with subprocess.Popen(command, cwd=home, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            [address] = re.findall(r"http://[\d.:]+", server.stdout.readline())
            yield Browser(address)
        finally:
            server.terminate()


def sign_up(program: Sequence[Path], home: Path) -> None:
    with serving(program, home) as browser:
        assert "Criar conta" in browser.get("/")
        browser.submit("/accounts/signup/", username="ana", password1=PASSWORD, password2=PASSWORD)
        entry = {"kind": "cash", "where": "live", "buy_in": "200", "cash_out": "1.434,56"}
        browser.submit("/sessions/new/", date="2026-01-03", **entry)
        pages = ["/", "/sessions/", "/reports/", "/import/", "/calculators/icm/", "/sw.js"]
        text = "".join(map(browser.get, pages))
        assert "1.234,56" in text
        assets = set(re.findall(r'"(/static/[^"#]+\.\w+)[#"]', text))
        assert {Path(asset).suffix for asset in assets} >= {".css", ".js", ".svg"}
        for asset in assets:
            assert browser.get(asset), asset
    data = home / ("Library/Application Support" if sys.platform == "darwin" else ".local/share")
    assert (data / "pokerroll" / "pokerroll.sqlite3").is_file()
    print(f"Signed up, logged a session in Portuguese and fetched {len(assets)} static files.")


def from_a_wheel(scratch: Path) -> None:
    pip = [scratch / "venv/bin/python", "-m", "pip", "--quiet", "--disable-pip-version-check"]
    run(*pip, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT)
    [wheel] = scratch.glob("pokerroll-*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert not {"locale", "static", "templates", "tests"} & {name.split("/")[0] for name in names}
    run(*pip, "install", "--no-compile", wheel)
    sign_up([scratch / "venv/bin/pokerroll"], scratch / "wheel-home")


def from_git_and_then_the_folder(scratch: Path) -> None:
    run(scratch / "venv/bin/python", "-m", "pip", "--quiet", "install", UV)
    places = {"UV_TOOL_DIR": str(scratch / "tools"), "UV_TOOL_BIN_DIR": str(scratch / "bin")}
    install = [scratch / "venv/bin/uv", "tool", "install", "--quiet", "--python", sys.executable]
    program, home = [scratch / "bin/pokerroll"], scratch / "git-home"
    run(*install, f"git+{ROOT.as_uri()}", env=os.environ | places)
    sign_up(program, home)

    run(*install, "--reinstall", ROOT, env=os.environ | places)
    with serving(program, home) as browser:
        assert "1.234,56" in browser.submit("/accounts/login/", login="ana", password=PASSWORD)
    print("The session is still there after an upgrade.")


def from_a_copy_with_run_py(scratch: Path) -> None:
    copy = scratch / "checkout"
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    program = [Path(sys.executable), copy / "run.py"]
    # Set up first: pip needs this user's configuration, and the server runs without it.
    run(*program, "--version", env=os.environ | {"PIP_ONLY_BINARY": ":all:"})
    run(copy / ".venv/bin/python", "--version")
    sign_up(program, scratch / "run-py-home")


def main() -> None:
    parser = argparse.ArgumentParser(description="Install PokerRoll, serve it and sign up.")
    parser.add_argument("--run-py", action="store_true", help="with run.py, not pip and uv")
    with_run_py = parser.parse_args().run_py
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        if with_run_py:
            from_a_copy_with_run_py(Path(folder))
        else:
            run(sys.executable, "-m", "venv", "venv")
            from_a_wheel(Path(folder))
            from_git_and_then_the_folder(Path(folder))


if __name__ == "__main__":
    main()
