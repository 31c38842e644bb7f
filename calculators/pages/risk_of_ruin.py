from collections.abc import Callable
from functools import partial

from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from calculators import fields, games
from calculators.answers import (
    Answer,
    Chart,
    TablePart,
    Tile,
    line_chart,
    marker,
    series,
    table,
    with_point,
)
from calculators.calculator import Calculator
from calculators.pokermath import risk
from calculators.wording import Text, chance, figure, fill_in_bold
from notation.formatting import number, percent

TITLE = _("Risk of ruin")
BANKROLL = _("Bankroll")
KNOWN = _("If the win rate is exact")
MEASURED = _("Allowing for the sample")
OUT_OF_REACH = _("Out of reach")
FIELD_ORDER = ["win_rate", "roi", "std_dev", "bankroll", "risk", "unit"]


def accepted_risk_field() -> fields.Percent:
    return fields.Percent(label=_("Risk you accept (%)"), initial="5")


def certain_ruin() -> str:
    return gettext(
        "Without a win rate above zero, ruin is certain in the long run, and no bankroll is enough."
    )


class Risk(games.GameForm):
    bankroll = fields.Amount(label=BANKROLL, least=0, required=False)
    risk = accepted_risk_field()
    sample = fields.Figure(required=False)
    volume = fields.Figure(required=False)
    weight = fields.Percent(
        label=_("Sample weight (%)"),
        help_text=_("Measured from a log: what its play proves, where 100 is a textbook sample."),
        most=games.LARGEST_RATE,
        initial="100",
    )
    field_order = FIELD_ORDER
    folded = ("weight",)

    def weighted_sample(self) -> float | None:
        sample = self.units("sample")
        return sample and sample * float(self.cleaned_data["weight"])

    def scale(self) -> float:
        """The factor that converts the bankroll as typed to the win rate's unit."""
        return 1

    def bankroll_label(self) -> Text:
        return self.money_label

    def format_needed(self, bankroll: float) -> str:
        return number(risk.buy_ins_needed(bankroll))

    def needed_aside(self, bankroll: float) -> str:
        return ""

    def in_buy_ins(self, bankroll: float) -> float | None:
        """The bankroll in buy-ins, not rounded, or None for a game that has none."""
        return None

    def answer(self) -> Answer:
        typed, accepted = self.cleaned_data["bankroll"], self.cleaned_data["risk"]
        bankroll = None if typed is None else typed * self.scale()
        player, sample, volume = (
            (self.rate, self.deviation),
            self.weighted_sample(),
            self.units("volume"),
        )
        models: list[tuple[Text, Callable[[float], float]]] = [
            (KNOWN if sample else _("In the long run"), partial(risk.risk_of_ruin, *player))
        ]
        needs = [risk.bankroll_for_risk(*player, accepted) if self.rate > 0 else None]
        if sample:
            models.insert(0, (MEASURED, partial(risk.risk_given_sample, *player, sample=sample)))
            needs.insert(0, risk.bankroll_given_sample(*player, accepted, sample))
        if volume:
            within = gettext("Within {volume}").format(volume=self.format_volume(volume))
            models.append((within, partial(risk.risk_within, *player, volume=volume)))

        risks = []
        if bankroll is not None:
            risks = [Tile(TITLE, chance(model(bankroll)), label) for label, model in models]
        bankrolls = [
            self._needed_tile(need, label if sample else "")
            for need, (label, _model) in zip(needs, models, strict=False)
        ]
        lead = risks[-1 if volume and not sample else 0] if risks else bankrolls[0]
        answer = Answer(
            [lead],
            self._sentence(bankroll, needs[0]),
            [self._chart(models, bankroll), *_reference_tables()],
            risks + bankrolls,
        )
        if sample:
            note = gettext(
                "After {sample} there is still a {floor} chance that you are not a winner. No "
                "bankroll takes the risk below that."
            )
            floor = chance(risk.risk_floor(*player, sample))
            played = self.format_volume(self.units("sample") or 0)
            answer.notes.append(fill_in_bold(note, sample=played, floor=floor))
        return answer

    def _needed_tile(self, need: float | None, model: Text) -> Tile:
        label = gettext("Bankroll for a {risk} risk").format(risk=self._accepted_risk())
        if need is None:
            return Tile(label, str(OUT_OF_REACH), model)
        exact, hint = self.in_buy_ins(need), ""
        if exact is not None and round(exact) != risk.buy_ins_needed(exact):
            hint = gettext(
                "This is {exact} rounded up. The tables below round to the nearest buy-in."
            ).format(exact=number(exact, 2))
        return Tile(label, self.format_needed(need), model or self.needed_aside(need), hint)

    def _accepted_risk(self) -> str:
        return number(self.cleaned_data["risk"] * 100, 6, trim=True) + "%"

    def _sentence(self, bankroll: float | None, need: float | None) -> str:
        player, sample, volume = (
            (self.rate, self.deviation),
            self.weighted_sample(),
            self.units("volume"),
        )
        if bankroll is not None and (volume or sample):
            if sample:
                sentence = gettext("If the win rate is exact, it is {known}.")
            else:
                sentence = gettext("In the long run it is {known}.")
            return fill_in_bold(sentence, known=chance(risk.risk_of_ruin(*player, bankroll)))
        if need is None and sample:
            return fill_in_bold(
                gettext("On this sample, no bankroll brings your risk down to {risk}."),
                risk=self._accepted_risk(),
            )
        if need is None:
            return certain_ruin()
        if bankroll is None:
            return gettext("Add your bankroll to see its risk.")
        sentence = gettext("For a {risk} risk of ruin, you need {need}.")
        return fill_in_bold(sentence, risk=self._accepted_risk(), need=self.format_needed(need))

    def _chart(
        self, models: list[tuple[Text, Callable[[float], float]]], bankroll: float | None
    ) -> Chart:
        xs = with_point(risk.risk_curve(self.rate, self.deviation, bankroll or 0)[0], bankroll)
        lines = [
            series(label, map(model, xs), colour)
            for (label, model), colour in zip(models, ("accent", "violet", "muted"), strict=False)
        ]
        you = marker(_("Your bankroll"), xs, lines[0]["values"], bankroll)
        title, scale = _("Risk at each bankroll"), self.scale()
        return line_chart(
            title, self.bankroll_label(), (x / scale for x in xs), *lines, you, y="percent"
        )


class CashRisk(games.Cash, Risk):
    unit = fields.Choice(
        label=_("The bankroll is in"),
        choices=[("bb", _("Big blinds")), ("buy_ins", _("Buy-ins")), ("money", _("Money"))],
    )
    big_blind = fields.Amount(label=_("Big blind, in money"), required=False)
    buy_in = fields.Figure(label=_("Buy-in (bb)"), initial=str(risk.CASH_BUY_IN))
    field_order = [*FIELD_ORDER, "big_blind", "buy_in"]
    labels = {"sample": _("Measured over (hands)"), "volume": _("Risk within (hands)")}
    example = {"win_rate": "5", "std_dev": "90", "bankroll": "2000"}

    def scale(self) -> float:
        given = self.cleaned_data
        if given["unit"] != "money":
            return float(given["buy_in"]) if given["unit"] == "buy_ins" else 1
        if not given["big_blind"]:
            raise ValidationError(
                {"big_blind": gettext("A bankroll in money needs the size of the big blind.")}
            )
        return 1 / float(given["big_blind"])

    def bankroll_label(self) -> Text:
        return {"bb": self.money_label, "buy_ins": _("Buy-ins")}.get(
            self.cleaned_data["unit"], _("Money")
        )

    def format_needed(self, bankroll: float) -> str:
        return games.buy_ins(risk.buy_ins_needed(bankroll, self.cleaned_data["buy_in"]))

    def in_buy_ins(self, bankroll: float) -> float:
        return bankroll / float(self.cleaned_data["buy_in"])

    def needed_aside(self, bankroll: float) -> str:
        blinds, big_blind = (
            f"{number(risk.buy_ins_needed(bankroll))}\xa0bb",
            self.cleaned_data["big_blind"],
        )
        return f"{blinds} = {number(bankroll * big_blind, 2)}" if big_blind else blinds


class TournamentRisk(games.Tournaments, Risk):
    labels = {
        "bankroll": _("Bankroll (buy-ins)"),
        "sample": _("Measured over (entries)"),
        "volume": _("Risk within (entries)"),
    }
    example = {"roi": "20", "std_dev": "7", "bankroll": "300"}

    def format_needed(self, bankroll: float) -> str:
        return games.buy_ins(risk.buy_ins_needed(bankroll))

    def in_buy_ins(self, bankroll: float) -> float:
        return bankroll


class HourlyRisk(games.Hourly, Risk):
    labels = {"sample": _("Measured over (hours)"), "volume": _("Risk within (hours)")}
    example = {"win_rate": "20", "std_dev": "200", "bankroll": "4000"}


def _reference_tables() -> list[TablePart]:
    risks = [gettext("{risk} risk").format(risk=percent(each, 0)) for each in risk.REFERENCE_RISKS]
    cash = [[figure(row.win_rate), *map(number, row.buy_ins)] for row in risk.cash_reference()]
    mtt = [
        [percent(row.win_rate, 0), *map(number, row.buy_ins)] for row in risk.tournament_reference()
    ]
    rounding = _("To the nearest buy-in. Your own answer is rounded up, so it can be one more.")
    return [
        table(
            _("Buy-ins for cash games, at a deviation of 90 bb/100"),
            [games.WIN_RATE, *risks],
            cash,
            note=rounding,
        ),
        table(
            _("Buy-ins for tournaments, at a deviation of 7 buy-ins"),
            ["ROI", *risks],
            mtt,
            note=rounding,
        ),
    ]


CALCULATOR = Calculator(
    "risk-of-ruin",
    TITLE,
    _("Is my bankroll big enough?"),
    "wallet",
    (CashRisk, TournamentRisk, HourlyRisk),
)
