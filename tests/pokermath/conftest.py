from contextlib import contextmanager

import pytest

from calculators.pokermath.errors import MathsError


@pytest.fixture
def refused():
    """Expects a MathsError with this code, and with these among its values."""

    @contextmanager
    def expect(code, **values):
        with pytest.raises(MathsError) as caught:
            yield
        assert caught.value.code == code
        assert values.items() <= caught.value.values.items()

    return expect
