from typing import Any
from zoneinfo import available_timezones

from django.db import migrations

# Names that older systems list and the tzdata package does not, each with a zone of the same rules.
REPLACEMENTS = {
    "Canada/East-Saskatchewan": "America/Regina",
    "US/Pacific-New": "America/Los_Angeles",
    "SystemV/AST4": "America/Puerto_Rico",
    "SystemV/AST4ADT": "America/Halifax",
    "SystemV/CST6": "America/Regina",
    "SystemV/CST6CDT": "America/Chicago",
    "SystemV/EST5": "America/Panama",
    "SystemV/EST5EDT": "America/New_York",
    "SystemV/HST10": "Pacific/Honolulu",
    "SystemV/MST7": "America/Phoenix",
    "SystemV/MST7MDT": "America/Denver",
    "SystemV/PST8": "Pacific/Pitcairn",
    "SystemV/PST8PDT": "America/Los_Angeles",
    "SystemV/YST9": "Pacific/Gambier",
    "SystemV/YST9YDT": "America/Anchorage",
}


def replace_unknown_zones(apps: Any, schema_editor: Any) -> None:
    known = available_timezones()
    for model in ("accounts.Player", "sessions_log.Session"):
        rows = apps.get_model(model)._base_manager.using(schema_editor.connection.alias)
        for name in set(rows.values_list("time_zone", flat=True)) - known:
            rows.filter(time_zone=name).update(time_zone=REPLACEMENTS.get(name, "UTC"))


class Migration(migrations.Migration):
    """Release 0.1.0 accepted the system's zone names too. Only tzdata's can be loaded now."""

    dependencies = [
        ("accounts", "0001_initial"),
        ("pokerroll", "0001_cache_table"),
        ("sessions_log", "0001_initial"),
    ]
    operations = [migrations.RunPython(replace_unknown_zones, migrations.RunPython.noop)]
