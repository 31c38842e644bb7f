from django.template import Context, Engine
from django.urls import set_script_prefix
from django.utils import translation


def compiled(text):
    return Engine.get_default().from_string(text)


def test_one_template_speaks_each_language_in_turn():
    template = compiled('{% translate "Dashboard" %}')
    texts = []
    for language in ("en", "pt-br", "en"):
        with translation.override(language):
            texts.append(template.render(Context()))
    assert texts == ["Dashboard", "Painel", "Dashboard"]


def test_a_tag_with_a_variable_is_worked_out_each_time():
    template = compiled(
        '{% translate word %} {% url name %} {% translate "Net"|add:end as t %}{{ t }}'
    )
    assert template.render(Context({"word": "a", "name": "home", "end": "!"})) == "a / Net!"
    assert template.render(Context({"word": "b", "name": "more", "end": "?"})) == "b /more/ Net?"


def test_a_tag_that_sets_a_variable_sets_it_each_time():
    template = compiled('{% url "more" as link %}{{ link }}')
    assert [template.render(Context()) for _ in range(2)] == ["/more/", "/more/"]


def test_a_link_follows_the_path_that_the_site_is_served_under():
    template = compiled('{% url "more" %}')
    assert template.render(Context()) == "/more/"
    set_script_prefix("/poker/")
    try:
        assert template.render(Context()) == "/poker/more/"
    finally:
        set_script_prefix("/")
