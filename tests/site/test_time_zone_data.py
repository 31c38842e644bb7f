"""Time zones come from the pinned tzdata package, whatever the system has."""

import shutil
import subprocess
from importlib.resources import files

from sessions_log.models import Session
from tests.pages import submit
from tests.site.serving import MANAGE

SHOW_ZONE_DATA = """
from datetime import date, time
from accounts.places import time_zones
from sessions_log.rules.time import span
start, end = span(date(2026, 10, 31), time(22), time(4), "America/Vancouver")
print((end - start) / 3600, "America/Atlantis" in time_zones())
"""


def test_vancouvers_clocks_do_not_go_back_in_november_2026(site):
    times = {"start_time": "22:00", "end_time": "04:00", "time_zone": "America/Vancouver"}
    submit(site, "/sessions/new/", date="2026-10-31", result="0", **times)

    assert Session.objects.get().seconds == 6 * 3600


def test_the_systems_rules_are_ignored_and_a_name_that_only_it_has_still_works(env, tmp_path):
    system = tmp_path / "zoneinfo"
    (system / "America").mkdir(parents=True)
    old_rules = files("tzdata") / "zoneinfo/America/Los_Angeles"  # its clocks still go back
    for city in ("Vancouver", "Atlantis"):
        shutil.copy(old_rules, system / "America" / city)
    env |= {"PYTHONTZPATH": str(system), "TZ": "America/Vancouver"}
    command = [*MANAGE, "shell", "--no-imports", "--command", SHOW_ZONE_DATA]

    assert subprocess.check_output(command, env=env, text=True).split() == ["6.0", "True"]
