import pytest
from django.template import Context, Template
from lxml import html

from design.tables import Column, Table

MARKUP = "<script>x</script>"


def rendered(source, **values):
    return html.fragment_fromstring(Template(source).render(Context(values)), create_parent=True)


def texts(page, path):
    return [" ".join(each.text_content().split()) for each in page.xpath(path)]


@pytest.mark.parametrize(
    "source",
    [
        "{% figure x x link=x aside=x hint=x %}",
        "{% row x link=x detail=x value=x aside=x %}",
        "{% table data x %}",
        "{% notice 'warning' data_name=x %}{{ x }}{% endnotice %}",
        "{% range 0 1 2 x x %}",
    ],
)
def test_a_players_text_stays_text(source):
    page = rendered(source, x=MARKUP, data=Table([Column(MARKUP)] * 2, [[MARKUP] * 2]))

    assert MARKUP in page.text_content()
    assert page.xpath("//script") == []


def test_a_figure_with_no_value_is_left_out():
    page = rendered("{% figure 'Hourly' None|result:'USD' %}{% figure 'Net' 0|result:'USD' %}")

    assert texts(page, "//dt | //dd") == ["Net", "$0.00"]


def test_a_column_with_no_value_is_left_out():
    columns = [Column(label) for label in ("Venue", "Hours", "Net", "ROI")]
    data = Table(columns, [["Club", "–", "+$5", "–"], ["Home", "", "$0", "8%"]])

    page = rendered("{% table data 'Venues' %}", data=data)

    assert texts(page, "//thead//th") == ["Venue", "Net", "ROI"]
    assert texts(page, "//tbody//td") == ["+$5", "", "$0", "8%"]


@pytest.mark.parametrize(
    ("numbers", "bars"),
    [
        ("-10 5 20", {"loss": ("25.5%", "24.5%"), "win": ("50.0%", "49.0%")}),
        ("10 15 20", {"win": ("74.5%", "24.5%")}),
        ("-20 -15 -10 reach=40", {"loss": ("25.5%", "12.2%")}),
    ],
)
def test_a_range_is_drawn_on_both_sides_of_zero(numbers, bars):
    drawn = rendered(f"{{% range {numbers} %}}").xpath("//rect[@class != 'track']")

    assert {each.get("class"): (each.get("x"), each.get("width")) for each in drawn} == bars


def test_a_fold_is_rendered_only_when_it_is_asked_for(rf):
    source = "{% on_opening 'more' %}{{ work }}{% endon_opening %}"
    calls = []

    def work():
        calls.append(1)
        return "The rest"

    closed = rendered(source, request=rf.get("/?period=year"), work=work)
    assert (calls, closed.xpath("//a/@href")) == ([], ["/?period=year&open=more#open-more"])

    opened = rendered(source, request=rf.get("/?period=year&open=more"), work=work)
    assert texts(opened, "div") == ["The rest"]
