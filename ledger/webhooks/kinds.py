"""The kinds of event that a webhook can ask for."""

from django.utils.translation import gettext_lazy as _

TEST_KIND = "webhook.test"

KINDS = {
    "round.recorded": _("A round was recorded"),
    "round.corrected": _("A round was corrected"),
    "round.voided": _("A round was voided"),
    "round.restored": _("A void round was restored"),
    "session.opened": _("A session was opened"),
    "session.changed": _("A session's seats or rules changed"),
    "session.closed": _("A session was closed"),
    "session.reopened": _("A session was reopened"),
    "adjustment.recorded": _("A penalty or bonus was given"),
    "adjustment.reversed": _("A penalty or bonus was taken back"),
    "top_up.recorded": _("A stack was topped up"),
    "top_up.reversed": _("A top-up was taken back"),
    "player.changed": _("A player's details changed"),
    "player.merged": _("Two players were merged"),
    "player.unmerged": _("A merge was undone"),
    "player.erased": _("A player's name was erased"),
    "report.ready": _("A report is ready"),
    "import.recorded": _("A score sheet was imported"),
    "import.undone": _("An import was undone"),
    "night.opened": _("A club night was opened"),
    "night.seating_started": _("A club night's seating began"),
    "night.seating_ended": _("A club night's seating ended"),
    "night.ended": _("A club night ended"),
}
