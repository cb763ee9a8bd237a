"""The one place that opens a deal's shuffle and actions, and the one function that says who sees what of them."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from games import GAMES
from games.cards import DECK, Card
from games.contract import Json, Table
from games.referee import SETTLED, Own, Start, State
from games.referees import REFEREES
from ledger.clubs.callers import SYSTEM
from ledger.deals.models import Deal
from ledger.refusals import Conflict, reader_language


@dataclass(frozen=True, slots=True, repr=False)
class View:
    phase: str
    step: int
    playing: list[int]
    waiting: list[int]
    table: Json
    history: list[Json]
    scorer_may_enter: bool
    own: Own | None


@dataclass(frozen=True, slots=True, repr=False)
class Frame:
    """One step of a finished round, with every card face up."""

    step: int
    move: Json | None
    phase: str
    waiting: list[int]
    table: Json
    hands: list[list[Card] | None]


def shuffle_into(deal: Deal) -> None:
    secret = REFEREES[deal.session.game].shuffle(_start_of(deal), secrets.SystemRandom().shuffle)
    deal.hidden = {"secret": secret, "steps": []}
    deal.phase = Progress(deal).view(None).phase


def replay_into(deal: Deal, given: Json) -> bool:
    """Gives a deal a secret and steps from outside, by playing them through. Says whether they settle it.

    Raises the game's error for a start or an action that it refuses.
    """
    usual = REFEREES[deal.session.game].shuffle(_start_of(deal), lambda _cards: None)
    if _outline(given["secret"]) != _outline(usual):
        return False
    deal.hidden = {"secret": given["secret"], "steps": []}
    progress = Progress(deal)
    playing = progress.view(None).playing
    for step in given["steps"]:
        if step["seat"] not in playing or step["action"] is None:
            return False
        progress.take(step["seat"], step["action"], SYSTEM, by_scorer=step["by_scorer"])
    return deal.phase == SETTLED and bool(progress.frames() and progress.download())


def _outline(value: Any) -> Any:
    """A secret without what a shuffle decides: cards are all alike, and a list of seats is in order."""
    if isinstance(value, dict):
        return {name: _outline(each) for name, each in value.items()}
    if isinstance(value, list):
        return sorted(value) if all(type(each) is int for each in value) else [_outline(each) for each in value]
    return Card if value in DECK else (type(value), value)


def _start_of(deal: Deal) -> Start:
    rules = GAMES[deal.session.game].read_rules(deal.rules)
    return Start(rules, Table(seats=len(deal.seats), **deal.table), deal.options, deal.number)


class Progress:
    """A deal, played through to where it stands."""

    def __init__(self, deal: Deal) -> None:
        self._deal = deal
        self._steps: list[Json] = deal.hidden["steps"]
        self._states: list[State] = [REFEREES[deal.session.game].begin(_start_of(deal), deal.hidden["secret"])]
        for step in self._steps:
            self._states.append(self._states[-1].after(step["seat"], step["action"]))

    def view(self, seat: int | None, step: int | None = None) -> View:
        """What a seat sees, or with None what anyone does: now, or after so many actions."""
        step = len(self._steps) if step is None else step
        state, language = self._states[step], reader_language()
        history = [_as_seen(taken, state) for taken in self._steps[:step]]
        own = None if seat is None else state.own(seat, language)
        seats = list(state.playing), list(state.waiting)
        return View(state.phase, step, *seats, state.public(language), history, state.scorer_may_enter, own)

    def has_moved_on(self, seat: int, since: int) -> bool:
        """Whether a seat's choice is no longer the one that it saw. Another seat's bid or bet doesn't make it so."""
        if not 0 <= since <= len(self._steps):
            return True
        then, now = self._states[since], self._states[-1]
        acted = any(step["seat"] == seat for step in self._steps[since:])
        return acted or then.phase != now.phase or (seat in now.waiting and seat not in then.waiting)

    def take(self, seat: int, typed: Mapping[str, Any] | None, actor: str, *, by_scorer: bool) -> None:
        """Adds an action, or with None the default one, to the deal. The caller saves it."""
        state = self._states[-1]
        action = state.default(seat) if typed is None else state.read(typed)
        self._states.append(state.after(seat, action))
        self._steps.append({"seat": seat, "action": action, "by_scorer": by_scorer, "actor": actor})
        self._deal.step, self._deal.phase = len(self._steps), self._states[-1].phase

    def entered(self) -> Json:
        return self._settled().entered()

    def download(self) -> Json:
        return {**self._settled().standalone(), "rules": self._deal.rules}

    def frames(self) -> list[Frame]:
        end, language = self._settled(), reader_language()
        moves = [None, *(_as_seen(step, end) for step in self._steps)]
        return [
            Frame(step, move, state.phase, list(state.waiting), state.public(language), state.hands())
            for step, (move, state) in enumerate(zip(moves, self._states, strict=True))
        ]

    def _settled(self) -> State:
        """The last state of a settled deal. Refuses any other, so an abandoned deal's cards stay hidden too."""
        if self._states[-1].waiting:
            raise Conflict("deal_not_settled", _("Only a round that was played to its end can be seen in full."))
        return self._states[-1]


def _as_seen(step: Json, state: State) -> Json:
    action = None if state.conceals(step["action"]) else step["action"]
    return {"seat": step["seat"], "action": action, "by_scorer": step["by_scorer"]}
