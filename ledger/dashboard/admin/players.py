from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from ledger.clubs.models import Player
from ledger.dashboard.lists import ClubAdmin
from ledger.dashboard.navigation import Section, add_to_sidebar


@admin.register(Player)
class PlayerAdmin(ClubAdmin):
    list_display = ("__str__", "retired")
    search_fields = ("name",)


add_to_sidebar(Section.RESULTS, _("players"), "admin:clubs_player_changelist", "groups", 20)
