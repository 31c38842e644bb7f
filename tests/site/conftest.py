import os

import pytest


@pytest.fixture
def env(tmp_path):
    ours = ("DATABASE_URL", "DJANGO_", "POKERROLL_")
    clean = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return clean | {"POKERROLL_DATA_DIR": str(tmp_path / "data")}
