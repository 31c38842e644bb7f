"""What is asked before a balance becomes a result. An answer is written on the closing."""

from django.utils.translation import gettext as _

from notation import formatting
from sessions_log.forms.clock_times import A_DAY
from sessions_log.forms.questions import AskingForm
from sessions_log.models import Movement
from sessions_log.queries.real_balances import (
    closings_in,
    has_known_start,
    is_logged,
    open_session_in,
)
from sessions_log.services.closings import Closing, Meaning

SLIP = 5  # a slipped digit makes a balance ten times off, give or take a day's swing


class ClosingQuestions:
    """One wallet's. `name` starts each question, on a page that has several wallets."""

    def __init__(self, form: AskingForm, closing: Closing, name: str = "") -> None:
        self.form, self.closing, self.lead = form, closing, f"{name}: " if name else ""

    def ask_all(self, held_now: int) -> None:
        """The first two change the result, so the rest wait for their answers."""
        self.about_later_rows(held_now)
        self.about_repeats()
        if not self.form.is_valid():
            return
        closing = self.closing
        could_be_a_start = closing.difference > 0 or (closing.difference and closing.held)
        if could_be_a_start and not has_known_start(closing.wallet):
            self.about_first_balance()
        else:
            self.about_slip()
        self.about_open_session()
        self.about_hours()
        self.about_closing_again()

    def _money(self, cents: int, signed: bool = False) -> str:
        return formatting.money(cents, self.closing.wallet.currency, signed)

    def about_later_rows(self, held_now: int) -> None:
        closing = self.closing
        if not (later := held_now - closing.held):
            return
        words = {
            "day": formatting.day(closing.day),
            "later": self._money(later, signed=True),
            "balance": self._money(closing.balance),
            "then": self._money(closing.balance + later),
        }
        text = _("%(later)s is logged after %(day)s. Does %(balance)s include it?") % words
        answers = {
            held_now: _("Yes, that is the balance now"),
            closing.held: _("No, it came before, so the balance now is %(then)s") % words,
        }
        if (held := self.form.ask("later", self.lead + text, answers)) is not None:
            closing.held = held

    def about_repeats(self) -> None:
        closing = self.closing
        for kind, cents in list(closing.moved.items()):
            if not is_logged(closing.wallet, closing.day, kind, cents):
                continue
            words = {"kind": Movement.Kind(kind).label, "amount": self._money(abs(cents))}
            text = _("%(kind)s, %(amount)s, is already logged on that day.") % words
            answers = {"same": _("It is the same one: count it once"), "new": _("It is another")}
            if self.form.ask(kind, self.lead + text, answers) == "same":
                del closing.moved[kind]

    def about_first_balance(self) -> None:
        closing = self.closing
        amount = self._money(abs(closing.difference))
        if closing.difference > 0:
            text = _("There is no starting balance yet. Where did %s come from?")
            answers = {
                Meaning.START: _("It was already there: make it the starting balance"),
                Meaning.PLAY: _("I won it"),
            }
        else:
            text = _("There is no starting balance yet, and this is %s less than your log says.")
            answers = {
                Meaning.CORRECTION: _("Correct the balance: it is not a result"),
                Meaning.PLAY: _("I lost it"),
            }
        meaning = self.form.ask("first", self.lead + text % amount, answers)
        closing.meaning = meaning or Meaning.PLAY

    def about_difference(self) -> None:
        closing = self.closing
        text = _("That is a difference of %s. What is it?") % self._money(closing.difference, True)
        answers = {
            Meaning.PLAY: _("Play that I did not log: add it to my results"),
            Meaning.CORRECTION: _("A correction: it counts with deposits and withdrawals"),
        }
        closing.meaning = self.form.ask("difference", text, answers) or Meaning.CORRECTION

    def about_slip(self) -> None:
        closing = self.closing
        small, large = sorted([abs(closing.expected), abs(closing.balance)])
        if closing.balance and large >= SLIP * small:  # going broke is no slip
            words = {
                "expected": self._money(closing.expected),
                "balance": self._money(closing.balance),
                "result": self._money(closing.result, signed=True),
            }
            text = _("From %(expected)s to %(balance)s is a result of %(result)s. Is it right?")
            self.form.confirm("slip", self.lead + text % words)

    def about_open_session(self) -> None:
        closing = self.closing
        if closing.result and (session := open_session_in(closing.wallet, closing.day)):
            text = _(
                "“%s” is still open. If it is over, enter its cash-out first, or that money will "
                "count twice."
            )
            answer = _("It is still going, and the balance leaves its money out")
            self.form.confirm("open", self.lead + text % session, answer)

    def about_hours(self) -> None:
        closing = self.closing
        if not closing.seconds:
            return
        if closing.seconds > A_DAY:  # 230, for 2:30
            text = _("Did you play %(typed)s hours? For an hour and a half, type 1.5 or 1:30.")
            typed = formatting.hours(closing.seconds)
            self.form.confirm("hours", self.lead + text % {"typed": typed})
        if not closing.result:
            text = _("There is no result, but you typed %s of play.")
            answers = {"keep": _("Log a break-even session"), "drop": _("Leave the hours out")}
            hours = formatting.duration(closing.seconds)
            if self.form.ask("even", self.lead + text % hours, answers) == "drop":
                closing.seconds = None

    def about_closing_again(self) -> None:
        """Retyping a balance to correct it would add a session, and count the hours twice."""
        closing = self.closing
        if not (closing.result or closing.seconds):
            return
        if earlier := closings_in(closing.wallet).filter(date=closing.day).first():
            text = _(
                "That day is already closed, with a result of %s. If that is wrong, edit or delete "
                "it in your log instead."
            )
            result = self._money(earlier.result or 0, signed=True)
            answer = _("I played more: add another session")
            self.form.confirm("again", self.lead + text % result, answer)
