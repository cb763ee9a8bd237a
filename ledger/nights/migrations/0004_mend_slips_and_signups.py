from typing import Any

from django.db import migrations
from django.db.models import F

from ledger.clubs.names import name_key


def _rows(apps: Any, schema_editor: Any, label: str) -> Any:
    return apps.get_model(label)._base_manager.using(schema_editor.connection.alias)


def count_the_rounds_of_slips(apps: Any, schema_editor: Any) -> None:
    """A slip counted as one round. It now counts as its seating's rounds, less those that a phone recorded."""
    tables = _rows(apps, schema_editor, "nights.TableSession").exclude(slip=None)
    for session_id, number, limit in list(tables.values_list("session", "slip", "seating__rounds")):
        rounds = _rows(apps, schema_editor, "play.Round").filter(session=session_id)
        slip = rounds.select_related("session").get(number=number)
        if "scores" not in slip.entered:
            continue
        count = max(0, (limit or 1) - rounds.exclude(action="voided").exclude(number=number).count())
        rounds.filter(number=number).update(table={**slip.table, "slip_rounds": [count] * len(slip.seats)})
        if slip.action != "voided":
            played = [player for player, score in zip(slip.seats, slip.scores, strict=True) if score is not None]
            in_session = _rows(apps, schema_editor, "play.SessionTotal").filter(session=session_id, player__in=played)
            on_day = _rows(apps, schema_editor, "journal.DailyTotal").filter(
                account__game=slip.session.game, account__player__in=played, day=slip.day
            )
            for totals in (in_session, on_day):
                totals.update(rounds=F("rounds") + count - 1)


def note_who_left_paper_tables(apps: Any, schema_editor: Any) -> None:
    """A session's totals list its players in the order in which they sat down, so the first are its first seats."""
    tables = _rows(apps, schema_editor, "nights.TableSession").filter(session__rounds=None).select_related("session")
    for here in list(tables):
        totals = _rows(apps, schema_editor, "play.SessionTotal").filter(session=here.session_id).order_by("pk")
        first = list(totals.values_list("player", flat=True))[: len(here.session.seats)]
        if set(first) != set(here.session.seats):
            earlier = [{"seats": first, "until": here.session.opened_at.isoformat()}]
            tables.filter(pk=here.pk).update(earlier_seats=earlier)


def check_in_the_signups_of_those_who_came(apps: Any, schema_editor: Any) -> None:
    """Teams are given back only where the night hasn't ended, since one that has keeps its result."""
    signups = _rows(apps, schema_editor, "nights.SignUp")
    for signup in list(signups.filter(player=None).select_related("night")):
        came = _rows(apps, schema_editor, "nights.Attendance").filter(night=signup.night_id)
        if len(theirs := came.filter(player__name_key=name_key(signup.name), player__erased=False)) == 1:
            signups.filter(pk=signup.pk).update(player=theirs[0].player_id, name="")
            spelled = {name_key(each): each for each in came.values_list("team", flat=True)}
            if not signup.night.ended_at:
                theirs.filter(team="").update(team=spelled.get(name_key(signup.team), signup.team))


def keep_announced_team_places(apps: Any, schema_editor: Any) -> None:
    nights = _rows(apps, schema_editor, "nights.Night")
    nights.exclude(ended_at=None).filter(seatings__is_final=True).update(teams_count_the_final=True)


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0002_groups_and_accounts"),
        ("journal", "0001_initial"),
        ("nights", "0003_cuts_substitutes_and_kept_results"),
        ("play", "0006_no_unfinished_changes"),
    ]

    operations = [
        migrations.RunPython(count_the_rounds_of_slips),
        migrations.RunPython(note_who_left_paper_tables),
        migrations.RunPython(check_in_the_signups_of_those_who_came),
        migrations.RunPython(keep_announced_team_places),
    ]
