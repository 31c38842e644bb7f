import pytest

from sessions_log.models import Tag


@pytest.mark.parametrize("write", ["create(owner=player)", "update(name='x')", "all().delete()"])
def test_only_a_service_may_write_to_the_log(player, write):
    def run_in(module):
        Tag.objects.create(owner=player, name=module)
        eval(f"Tag.objects.{write}", {"__name__": module, "Tag": Tag, "player": player})

    run_in("sessions_log.services.tags")
    with pytest.raises(AssertionError, match="use a service"):
        run_in("sessions_log.views.tags")
