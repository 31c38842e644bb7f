"""Made-up sheets with the layouts of real players' own. None may need a question."""

import pytest

from sessions_log.reading import as_json
from tests.reading.books import reading

TWINS = {
    "a net and hours, after a dummy row": (
        "session,date,duration,bb,winnings\n0,00/00/00,0.0,2,0\n1,19/05/16,3,2,140\n"
        "2,26/05/16,1.5,2,-65\n3,02/06/16,4,5,310",
        {},
        (3, 0, "8.50", {"USD": "385.00"}),
    ),
    "a profit alone": (
        "Date,Group,Blinds,Players,Profit\n07/03/25,Club night,5p/10p,6,-12\n"
        "14/03/25,Kitchen,25p/50p,9,31.75\n21/03/25,Kitchen,1/1,5,-4.5",
        {"currency": "GBP"},
        (3, 0, "0.00", {"GBP": "15.25"}),
    ),
    "tournaments in Spanish, with many counts": (
        "   NOMBRE DE TORNEO,FECHA,  BUY IN,TOTAL PAGADO,ITM, POSICIÓN,TOTAL PLAYERS,  PREMIO,TIPO,"
        "JUGADORES POR MESA,Mesa Final,CIEGAS INICIALES,TIEMPO POR NIVEL DE CIEGA (MINS),"
        "REGISTRO TARDIO (MINS),CIEGAS AL CIERRE DE BURBUJA\n"
        'NOCTURNO 800E GTD,2/05/2023,"4,00 €","8,00 €",SI,3,190,"61,20 €",PKO,8,5,100,7,90,22\n'
        'TURBO 300E GTD,16/05/2023,"2,00 €","2,00 €",NO,88,140,"0,00 €",NORMAL,6,-82,50,3,,0',
        {},
        (2, 2, "0.00", {"EUR": "51.20"}),
    ),
    "a home game, a row for each player": (
        "Name,Date,Buyin,Cashout,P/L\nPlayer 1,5/13/2025,100,35,-65\n"
        "Player 2,5/13/2025,100,165,65\n"
        "Player 1,5/20/2025,200,310,110\nPlayer 2,5/20/2025,200,90,-110",
        {"player": "Player 1"},
        (2, 0, "0.00", {"USD": "45.00"}),
    ),
    "a home game, a column for each player": (
        "\nDate,,Player 1,Player 2,Player 3\n6/14/2025,,-22.5,40,-17.5\n6/21/2025,,,-8,8\n"
        "6/28/2025,,61.25,-30,-31.25",
        {"player": "Player 1"},
        (2, 0, "0.00", {"USD": "38.75"}),
    ),
}


@pytest.mark.parametrize(("text", "options", "expected"), TWINS.values(), ids=TWINS)
def test_a_twin_gives_its_totals(text, options, expected):
    found = as_json(reading(text, **options))

    assert found["questions"] == []
    assert (found["sessions"], found["tournaments"], found["hours"], found["net"]) == expected
