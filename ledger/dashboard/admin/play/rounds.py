"""Rounds: what each came to and why, its history, and the ways to change it."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games import GAMES
from games.text import Language
from ledger.clubs.history import history_names
from ledger.clubs.merges import Merges
from ledger.dashboard import display
from ledger.dashboard.access import caller_of
from ledger.dashboard.admin.play.entering import CorrectRound, InsertRound, UnderSession, save_correction
from ledger.dashboard.display import badge, link_to
from ledger.dashboard.fields import hidden_number, player_field, reason_field
from ledger.dashboard.forms.house_rules import HouseRulesForm, rules_in_words
from ledger.dashboard.lists import HistoryAdmin
from ledger.dashboard.navigation import Button, Section, add_to_sidebar, added_buttons, url_of
from ledger.dashboard.pages import Action
from ledger.dashboard.seated import Seated
from ledger.play.corrections import Correction, restore_round, void_round
from ledger.play.explaining import explain_round
from ledger.play.models import Round, RoundValues, Session
from ledger.play.reporters import reporters_of
from ledger.refusals import reader_language

TONES = {RoundValues.Action.VOIDED.value: "bad", RoundValues.Action.RECORDED.value: ""}


def action_badge(values: RoundValues) -> str:
    return badge(values.get_action_display(), TONES.get(values.action, "warn"))


@cache
def _outcome_names(game: str, language: Language) -> dict[str, str]:
    return {each["outcome"]: each["name"] for each in GAMES[game].describe(language)["outcomes"]}


def outcome_name(game: str, values: RoundValues) -> str:
    return _outcome_names(game, reader_language()).get(values.outcome, values.outcome)


class RoundPage(UnderSession):
    template_name = "dashboard/round.html"

    def get_title(self) -> str:
        return str(self.row)

    def buttons(self) -> list[Button]:
        played = self.row
        insert = Button(InsertRound.title, url_of(played, "insert"), "playlist_add")
        if played.voided:
            return [Button(RestoreRound.title, url_of(played, "restore"), "undo", "primary"), insert]
        return [
            Button(CorrectRound.title, url_of(played, "correct"), "edit", "primary"),
            Button(CorrectPlayers.title, url_of(played, "players"), "person_edit"),
            Button(CorrectRules.title, url_of(played, "rules"), "tune"),
            insert,
            *added_buttons(played),
            Button(VoidRound.title, url_of(played, "void"), "block", "danger"),
        ]

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        session, merges = self.row.session, Merges.of(self.club.pk)
        versions = [self.row, *self.row.earlier_versions.order_by("-version")]
        seated = Seated(merges, (each.seats for each in versions))
        actors = history_names(self.club, (each.actor for each in versions), for_admin=True)
        reporters = reporters_of(versions, merges)
        history = [
            {
                "values": each,
                "badge": action_badge(each),
                "by": actors[each.actor],
                "reporter": reporters.get(each.reported_by_id),
                "scores": seated.scores(each),
                "outcome": outcome_name(session.game, each),
                "report": explain_round(session, each, merges),
                "rules": rules_in_words(session.game, each.rules),
            }
            for each in versions
        ]
        hands = history[0]["report"].get("hands") or [None] * len(self.row.seats)
        seats = list(zip(seated.at(self.row.seats), self.row.scores, hands, strict=True))
        return super().get_context_data(history=history, now=history[0], seats=seats, **more)


class ChangeRound(UnderSession, Action):
    template_name = "dashboard/change_round.html"

    def adapt(self, form: forms.Form) -> None:
        form.fields["reason"] = reason_field()
        form.fields["version"] = hidden_number(self.row.version)

    def scores(self) -> str:
        return Seated(Merges.of(self.club.pk), [self.row.seats]).scores(self.row)


class VoidRound(ChangeRound):
    title = submit_label = _("Void this round")
    intro = _("It stops counting, stays in the history, and can be restored.")
    done_message = _("The round is void.")
    dangerous = True

    def perform(self, data: dict[str, Any]) -> None:
        void_round(self.caller, self.row.session_id, self.row.number, data["reason"], [data["version"]])


class RestoreRound(ChangeRound):
    title = submit_label = _("Restore this round")
    done_message = _("The round counts again.")

    def perform(self, data: dict[str, Any]) -> None:
        restore_round(self.caller, self.row.session_id, self.row.number, data["reason"], [data["version"]])


class CorrectPlayers(ChangeRound):
    title = _("Correct who played")
    intro = _("Each seat keeps its score, which goes to the player you choose.")

    def adapt(self, form: forms.Form) -> None:
        for seat, person in enumerate(Merges.of(self.club.pk).people(self.row.seats)):
            label = _("Seat %(number)s") % {"number": seat + 1}
            form.fields[f"players_{seat}"] = player_field(self.club, label=label, initial=person, empty_label=None)
        super().adapt(form)

    def perform(self, data: dict[str, Any]) -> None:
        players = [{"id": data[f"players_{seat}"].pk} for seat in range(len(self.row.seats))]
        save_correction(self, Correction(self.row.entered, data["reason"], players), data["version"])


class CorrectRules(ChangeRound):
    template_name = "dashboard/house_rules.html"
    form_class = HouseRulesForm
    title = _("Correct the house rules")
    intro = _("This round alone is settled again under these rules.")

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "game": self.row.session.game, "current": self.row.rules}

    def perform(self, data: dict[str, Any]) -> None:
        save_correction(self, Correction(self.row.entered, data["reason"], rules=self.form.rules()), data["version"])


@admin.register(Round)
class RoundAdmin(HistoryAdmin):
    club_field = "session__club"
    list_title = _("All rounds")
    list_display = ("round", "in_session", "scores_shown", "result", "when", "state", "by")
    link_filters = ("session",)
    by_parent = "session"
    ordering = ("-session_id", "-number")
    row_pages = {
        "change": RoundPage,
        "correct": CorrectRound,
        "players": CorrectPlayers,
        "rules": CorrectRules,
        "insert": InsertRound,
        "void": VoidRound,
        "restore": RestoreRound,
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Round]:
        return super().get_queryset(request).prefetch_related("session")

    def prepare_rows(self, request: HttpRequest, rows: Sequence[Any]) -> None:
        super().prepare_rows(request, rows)
        seated = Seated(Merges.of(caller_of(request).club.pk), (row.seats for row in rows))
        for row in rows:
            row.score_line, row.when = seated.scores(row), display.played(row.played_at, caller_of(request).club)

    @admin.display(description=_("round"))
    def round(self, played: Round) -> str:
        return str(played)

    @admin.display(description=Session._meta.verbose_name)
    def in_session(self, played: Round) -> str:
        return link_to(played.session)

    @admin.display(description=_("scores"))
    def scores_shown(self, played: Any) -> str:
        return played.score_line  # type: ignore[no-any-return]

    @admin.display(description=_("outcome"))
    def result(self, played: Round) -> str:
        return outcome_name(played.session.game, played)

    @admin.display(description=_("played"))
    def when(self, played: Any) -> str:
        return str(played.when)

    @admin.display(description=_("status"))
    def state(self, played: Round) -> str:
        return action_badge(played)


add_to_sidebar(Section.PLAY, RoundAdmin.list_title, "admin:play_round_changelist", "playing_cards", 20)
