"""Asking for a report: a short form for each kind."""

from datetime import date
from typing import Any

from django import forms
from django.conf import settings
from django.db.models import Max
from django.utils.translation import gettext_lazy as _

from ledger.clubs.game_choice import game_choices
from ledger.clubs.models import Club
from ledger.dashboard.fields import DayField, player_field
from ledger.dashboard.pages import Action
from ledger.refusals import reader_language
from ledger.reports.models import Format, Report, ReportKind
from ledger.reports.ordering import TAKES, request_report
from ledger.stats.seasons import MAX_MIN_ROUNDS

RECENT_SESSIONS = 200
PERIOD = ("season", "from", "to")
DAY_ARGUMENTS = {"from": "first_day", "to": "last_day"}


def subject_fields(club: Club) -> dict[str, forms.Field]:
    """The form fields that say what a report covers, by their names in `TAKES`."""
    return {
        "player": player_field(club),
        "game": forms.TypedChoiceField(
            label=_("game"), choices=[("", _("Each game")), *game_choices()], required=False, empty_value=None
        ),
        "season": forms.ModelChoiceField(
            club.seasons.order_by("-first_day"), label=_("season"), required=False, empty_label=_("By the days below")
        ),
        "from": DayField(label=_("first day"), required=False, help_text=_("Leave both days empty for all time.")),
        "to": DayField(label=_("last day"), required=False),
        "min_rounds": forms.IntegerField(
            label=_("rounds needed to be ranked"), required=False, min_value=0, max_value=MAX_MIN_ROUNDS
        ),
        "hide_retired": forms.BooleanField(label=_("Leave out retired players"), required=False),
    }


def file_fields() -> dict[str, forms.Field]:
    return {
        "format": forms.ChoiceField(label=_("format"), choices=Format, initial=Format.XLSX, widget=forms.RadioSelect),
        "language": forms.ChoiceField(
            label=_("language"), choices=settings.LANGUAGES, initial=reader_language(), widget=forms.RadioSelect
        ),
    }


class AskForReport(Action):
    """The form that asks for one kind of report. A link may fill in any field through the query string."""

    kind: ReportKind
    submit_label = _("Make the report")
    done_message = ""

    def get_title(self) -> str:
        return str(self.kind.label)

    def get_initial(self) -> dict[str, Any]:
        return self.request.GET.dict()

    def adapt(self, form: Any) -> None:
        fields = subject_fields(self.club)
        form.fields |= {name: field for name, field in fields.items() if name in TAKES[self.kind]} | file_fields()
        if not self.club.seasons.exists():
            form.fields.pop("season", None)

    def perform(self, data: dict[str, Any]) -> Report:
        arguments = {DAY_ARGUMENTS.get(name, name): getattr(value, "pk", value) for name, value in data.items()}
        return request_report(self.caller, self.kind, **arguments)


class AskForStandings(AskForReport):
    """Asks for a standings report. A link's minimum of rounds is dropped if another period is chosen."""

    kind = ReportKind.STANDINGS

    def get_initial(self) -> dict[str, Any]:
        return super().get_initial() | {"min_rounds": None}

    def _linked_minimum(self) -> int | None:
        linked = self.request.GET.get("min_rounds", "")
        return int(linked[:9]) if linked.isdecimal() else None

    def adapt(self, form: Any) -> None:
        super().adapt(form)
        if (count := self._linked_minimum()) is not None:
            text = _("Left empty, it is %(count)s, unless you choose another period.")
            form.fields["min_rounds"].help_text = text % {"count": count}

    def perform(self, data: dict[str, Any]) -> Report:
        linked, sent = ([each.get(name, "") for name in PERIOD] for each in (self.request.GET, self.request.POST))
        if data["min_rounds"] is None and linked == sent:
            data["min_rounds"] = self._linked_minimum()
        return super().perform(data)


class AskForStatement(AskForReport):
    kind = ReportKind.STATEMENT
    intro = _("Every entry in one player's account, with the balance after it.")


class AskForSession(AskForReport):
    kind = ReportKind.SESSION
    intro = _("The rounds of one session, with totals. As XLSX or CSV it can be imported again.")

    def adapt(self, form: Any) -> None:
        """Adds the session field. It accepts any session, but offers only the latest and the one linked from."""
        sessions = self.club.sessions.order_by("-day", "-pk")
        field = form.fields["session"] = forms.ModelChoiceField(sessions, label=_("session"))
        linked = self.request.GET.get("session", "")
        offered = [*(sessions.filter(pk=int(linked[:18])) if linked.isdecimal() else ()), *sessions[:RECENT_SESSIONS]]
        field.widget.choices = [
            (each.pk, f"{each.day} · {each.get_game_display()} · {each.title or f'#{each.pk}'}")
            for each in dict.fromkeys(offered)
        ]
        super().adapt(form)


class AskForClubData(AskForReport):
    kind = ReportKind.CLUB
    intro = _(
        "Players, sessions, rounds and their corrections, the whole journal, members and settings. "
        "It holds no passwords or secrets, and can't be restored as a backup can."
    )


class AskForReview(AskForReport):
    """Asks for a review. Unless a link says otherwise, it is a booklet of the last year with play."""

    kind = ReportKind.REVIEW
    intro = _("A year or a season: its numbers, the race for first place, the awards and the events.")

    def get_initial(self) -> dict[str, Any]:
        if linked := super().get_initial():
            return {"format": Format.HTML, **linked}
        year = self.club.sessions.aggregate(last=Max("day", default=self.club.today()))["last"].year
        return {"format": Format.HTML, "from": date(year, 1, 1), "to": date(year, 12, 31)}


class AskForPlayerReviews(AskForReview):
    kind = ReportKind.PLAYER_REVIEWS
    intro = _("A page for each player, to print and hand out.")
