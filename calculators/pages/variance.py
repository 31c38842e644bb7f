from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from calculators import fields, games
from calculators.answers import Answer, Chart, Table, Tile, curves, series
from calculators.calculator import Calculator
from calculators.pokermath import risk, variance
from calculators.wording import chance, figure, say

PATHS = 12
EXPECTED = _("Expected result")


class Variance(games.Game):
    volume = fields.Figure(least=1)
    depth = fields.Figure(label=_("Your downswing"), required=False)
    seed = fields.Figure(
        label=_("Set of sample runs"),
        help_text=_("Another number draws other runs."),
        places=0,
        initial="1",
    )
    field_order = ["win_rate", "roi", "std_dev"]
    folded = ("seed",)

    def answer(self) -> Answer:
        volume = self.units("volume") or 1
        run = (self.rate, self.deviation, volume)
        bands = variance.bands(*run)
        sentence = say(
            gettext(
                "Over {volume} you can expect {expected}, with a {behind} chance of being behind."
            ),
            volume=self.spell_volume(volume),
            expected="+" * (self.rate > 0) + self.spell_amount(bands.expected[-1]),
            behind=chance(variance.chance_behind(*run)),
        )
        tiles = [
            Tile(EXPECTED, figure(bands.expected[-1]), self.money_label),
            Tile(
                _("Typical worst downswing"),
                figure(variance.downswing_depth(*run), 1),
                _("half of all runs see worse"),
            ),
            Tile(_("7 runs in 10 end between"), _between(bands.low_70[-1], bands.high_70[-1])),
            Tile(_("19 runs in 20 end between"), _between(bands.low_95[-1], bands.high_95[-1])),
        ]
        answer = Answer(sentence, [self._chart(bands, volume), self._downswings(volume)], tiles)
        if depth := self.cleaned_data["depth"]:
            note = gettext("The chance of a downswing of {depth} or more is {chance}.")
            likely = risk.downswing_chance(self.rate, self.deviation, depth, volume)
            answer.notes.append(say(note, depth=self.spell_amount(depth), chance=chance(likely)))
        return answer

    def _chart(self, bands: variance.Bands, volume: float) -> Chart:
        seed = self.cleaned_data["seed"]
        paths = variance.sample_paths(self.rate, self.deviation, volume, paths=PATHS, seed=seed)
        lines = [
            series(_("95% high"), bands.high_95, "violet", style="thin"),
            series(_("70% high"), bands.high_70, "accent", style="thin"),
            series(EXPECTED, bands.expected, "accent"),
            series(_("70% low"), bands.low_70, "accent", style="thin"),
            series(_("95% low"), bands.low_95, "violet", style="thin"),
            *(series("", path.round(2), "muted", style="thin", quiet=True) for path in paths),
        ]
        shaded = [
            {"upper": 0, "lower": 4, "colour": "violet"},
            {"upper": 1, "lower": 3, "colour": "accent"},
        ]
        title = _("Where you could be, with twelve sample runs in grey")
        return curves(title, self.volume_label, bands.volumes * self.per, *lines, bands=shaded)

    def _downswings(self, volume: float) -> Table:
        table = variance.downswing_table(self.rate, self.deviation, volume)
        rows = [[self.spell_amount(row.depth), chance(row.chance, 1)] for row in table]
        title = gettext("Downswings within {volume}").format(volume=self.spell_volume(volume))
        return Table(title, [_("A fall from a peak of at least"), _("Chance")], rows)


def _between(low: float, high: float) -> str:
    return gettext("{low} and {high}").format(
        low=figure(low, 0 if high - low > 100 else 2),
        high=figure(high, 0 if high - low > 100 else 2),
    )


class CashVariance(games.Cash, Variance):
    labels = {"volume": games.Cash.volume_label, "depth": _("Your downswing (bb)")}
    example = {"win_rate": "5", "std_dev": "90", "volume": "100000"}


class TournamentVariance(games.Tournaments, Variance):
    labels = {"volume": games.Tournaments.volume_label, "depth": _("Your downswing (buy-ins)")}
    example = {"roi": "20", "std_dev": "7", "volume": "2000"}


class HourlyVariance(games.Hourly, Variance):
    labels = {"volume": games.Hourly.volume_label}
    example = {"win_rate": "20", "std_dev": "200", "volume": "500"}


CALCULATOR = Calculator(
    "variance",
    _("Variance and downswings"),
    _("How good or bad a stretch of play can be by luck alone."),
    "chart-line",
    (CashVariance, TournamentVariance, HourlyVariance),
)
