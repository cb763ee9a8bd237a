from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from ledger.dashboard.lists import HistoryAdmin
from ledger.dashboard.navigation import Section, add_to_sidebar
from ledger.play.models import Session


@admin.register(Session)
class SessionAdmin(HistoryAdmin):
    list_display = ("__str__", "game", "day")


add_to_sidebar(Section.PLAY, _("sessions"), "admin:play_session_changelist", "table_restaurant", 10)
