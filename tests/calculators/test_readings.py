"""What the page's rows and pickers are told about the text that was sent."""

import json

import pytest

TABLE = {"stacks": "Ana 5000\nBia 3000\nCid 2000", "payouts": "50 30 20"}


def readings(client, slug, language="en", **typed):
    headers = {"HX-Request": "true", "Accept-Language": language}
    page = client.post(f"/calculators/{slug}/", TABLE | typed, headers=headers)
    return json.loads(page.context["readings"])


def test_rows_are_written_as_the_player_would_type_them(client):
    read = readings(client, "icm", "pt-br", stacks="Ana 1,5k\n2x300", payouts="1-2: 12,5")

    assert read["stacks"] == {"count": 3, "rows": [["Ana", "1500"], ["", "300"], ["", "300"]]}
    assert read["payouts"] == {"count": 2, "rows": [["", "12,5"], ["", "12,5"]]}


@pytest.mark.parametrize(
    ("name", "text"),
    [("stacks", "31x5"), ("stacks", "Rest: 2x5\nAna: 9"), ("stacks", "5 NaN"), ("payouts", "MTT")],
)
def test_text_that_rows_cannot_hold_makes_none(client, name, text):
    assert "rows" not in readings(client, "icm", **{name: text})[name]


def test_a_list_that_is_only_too_short_still_makes_rows(client):
    read = readings(client, "icm", stacks="5000", payouts="")

    assert (read["stacks"]["rows"], read["payouts"]["rows"]) == ([["", "5000"]], [])


def test_a_picked_seat_is_not_taken_for_a_player_with_that_number_for_a_name(client):
    stacks = "2: 5000\nBia: 3000\nCid: 2000"
    options = readings(client, "bubble-factor", stacks=stacks)["player"]["options"]
    (bia,) = (value for value, label in options if label == "Bia · 3,000")
    page = client.post(
        "/calculators/bubble-factor/", TABLE | {"stacks": stacks, "player": bia}, follow=True
    )

    assert "All-ins for Bia" in page.text


def test_a_long_list_of_seats_is_typed_but_a_table_in_a_large_field_is_picked(client):
    many = " ".join(map(str, range(1000, 1101)))

    assert readings(client, "all-in", stacks=many)["caller"] == {}
    assert len(readings(client, "all-in", stacks="9 8 5000x7")["caller"]["options"]) == 12
    assert len(readings(client, "bubble-factor", stacks=many, table="6")["player"]["options"]) == 6
