import json
from io import StringIO

import pytest
from django.core.management import call_command


@pytest.fixture
def bring(player, tmp_path):
    """Import text or bytes with the command, and give back its JSON."""

    def bring(content, *arguments, name="log.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        out, err = StringIO(), StringIO()
        arguments = [tmp_path / name, "--user", "player", "--json", *arguments]
        call_command("import_sessions", *arguments, stdout=out, stderr=err)
        player.refresh_from_db()
        return json.loads(out.getvalue()) | {"stderr": err.getvalue()}

    return bring
