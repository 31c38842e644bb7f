"""No input gives a 500: each page answers, or says why not."""

import os
import random
import re
from urllib.parse import urlencode

import pytest

from calculators import fields
from calculators.catalogue import FAMILIES
from tests.pages import figure

ROUNDS = int(os.environ.get("POKERROLL_FUZZ_ROUNDS", "15"))
EDGES = [
    "0",
    "0.000001",
    "0.5",
    "1",
    "2",
    "7",
    "99.999999",
    "100",
    "20000",
    "1000000000",
    "1000000000000",
    "-100",
    "-0.000001",
    "-1000000000",
    "",
]
JUNK = [
    "NaN",
    "inf",
    "1e999",
    "1e-99",
    "9" * 5000,
    "\x00",
    "²",
    "٣",
    "%",
    "-",
    "-0",
    "{0}",
    "<b>",
    ";",
    "1,2,3",
    "x",
]
LISTS = [
    "0 0",
    "0 5",
    "5 5 5",
    "1 0 0",
    "0.000001 1000000",
    "1000000000000000 1000000000000000",
    "MTT",
    "30x7 9",
    "1-3:5",
    "2x0 1",
    "a:1;b:0;c:9",
    "5 1;5 1",
    "-9 0.001;1000000000000000 1000",
    ",",
    "1:",
    "#1-1",
    "()",
]


def value_for(field, pick):
    if isinstance(field, fields.Choice):
        return pick.choice([*dict(field.choices), "x"])
    if pick.random() < 0.12:
        return pick.choice(JUNK)
    if not isinstance(field, fields.PastedList):
        return pick.choice(EDGES)
    if pick.random() < 0.7:
        return pick.choice(LISTS)
    return "".join(
        pick.choices([*"0125 ,.:;-x#%$k\t\n", "Ana", "1st", "bb"], k=pick.randint(1, 12))
    )


@pytest.mark.parametrize(
    ("calculator", "question"),
    [
        pytest.param(calculator, question, id=f"{calculator.slug}-{question.mode}")
        for family in FAMILIES
        for calculator in family.calculators
        for question in calculator.modes
    ],
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_any_input_gets_an_answer_or_a_cause(client, calculator, question):
    pick = random.Random(calculator.slug + question.mode)
    for _ in range(ROUNDS):
        data = dict(question.example)
        for name in pick.choices(list(question.base_fields), k=pick.randint(1, 4)):
            data[name] = value_for(question.base_fields[name], pick)
        headers = {"Accept-Language": pick.choice(["en", "pt-BR"]), "HX-Request": "true"}
        address = f"{calculator.path}?mode={question.mode}"
        print(data)
        if pick.random() < 0.5:
            page = client.post(address, data, headers=headers)
        else:
            page = client.get(f"{address}&{urlencode(data)}", headers=headers)

        assert page.status_code == 200
        assert bool(page.context["answer"]) != bool(page.context["form"].errors)
        if page.context["answer"]:
            assert not re.search(r"\b(nan|inf|None)\b", figure(page, "answer"))


def test_an_unknown_mode_is_not_found(client):
    assert client.get("/calculators/rake/?mode=bingo").status_code == 404
