from typing import Any

from django.core.management import call_command
from django.db import migrations


def create(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    call_command("createcachetable", "pokerroll_cache", database=alias, verbosity=0)


class Migration(migrations.Migration):
    """Rate limits are counted in the cache, so every process must share it."""

    operations = [migrations.RunPython(create, migrations.RunPython.noop)]
