"""Players: adding, renaming, retiring, merging and erasing."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from ledger.clubs.models import NAME_LENGTH, Player
from ledger.clubs.names import name_key
from ledger.clubs.players import add_player
from ledger.dashboard.display import badge, link_to
from ledger.dashboard.fields import external_id_field, player_field
from ledger.dashboard.lists import ClubAdmin
from ledger.dashboard.navigation import Button, Section, add_to_sidebar, url_of
from ledger.dashboard.pages import Action
from ledger.deleting.erasures import erasures_in, put_name_back
from ledger.play.models import Adjustment, Session
from ledger.play.people import change_player, erase_player, merge_players, unmerge_player


class PlayerForm(forms.Form):
    name = forms.CharField(label=_("name"), max_length=NAME_LENGTH)
    label = forms.CharField(
        label=_("label"), max_length=NAME_LENGTH, required=False, help_text=_("Tells apart two people with one name.")
    )
    external_id = external_id_field()


class AddPlayer(Action):
    form_class = PlayerForm
    title = _("Add a player")
    intro = _("A player needs no account.")

    def perform(self, data: dict[str, Any]) -> None:
        add_player(self.club, **data)


class RenamePlayer(Action):
    edits = True
    form_class = PlayerForm
    title = _("Rename")
    intro = _("The new name shows in past sessions too.")

    def get_initial(self) -> dict[str, Any]:
        return {name: getattr(self.row, name) for name in PlayerForm.base_fields}

    def perform(self, data: dict[str, Any]) -> None:
        change_player(self.caller, self.row.pk, **data)


class RetirePlayer(Action):
    title = submit_label = _("Retire")
    intro = _("They can't be seated again until you bring them back. Their scores stay.")
    retired = True

    def perform(self, data: dict[str, Any]) -> None:
        change_player(self.caller, self.row.pk, retired=self.retired)


class BringBack(RetirePlayer):
    title = submit_label = _("Bring back")
    intro = _("They can be seated again.")
    retired = False


class MergePlayer(Action):
    title = submit_label = _("Merge into another player")
    intro = _(
        "For one person entered twice. This name becomes an alias of the player you choose, "
        "who gets its scores. You can undo it."
    )
    done_message = _("The two are merged.")
    # It searches their history before it takes the lock, and is refused if sent twice.
    once = False

    def adapt(self, form: forms.Form) -> None:
        into = form.fields["into"] = player_field(self.club, label=_("The player to keep"))
        into.queryset = into.queryset.filter(erased=False).exclude(pk=self.row.pk)  # type: ignore[union-attr]

    def perform(self, data: dict[str, Any]) -> Player:
        return merge_players(self.caller, self.row.pk, data["into"].pk)


class UnmergePlayer(Action):
    title = submit_label = _("Undo the merge")
    intro = _("This becomes a separate player again, with what was recorded for it before the merge.")

    def perform(self, data: dict[str, Any]) -> None:
        unmerge_player(self.caller, self.row.pk)


class ErasePlayer(Action):
    title = submit_label = _("Erase the name")
    intro = _(
        "The name and its aliases go for good, also from the club's titles, reasons and history. "
        "The numbers stay. Backups and files made earlier still hold the name."
    )
    done_message = _("The name is erased.")
    dangerous = True
    once = False

    def adapt(self, form: forms.Form) -> None:
        form.fields["sure"] = forms.BooleanField(label=_("I understand that this can't be undone."))

    def perform(self, data: dict[str, Any]) -> None:
        erase_player(self.caller, self.row.pk)


class PutNameBack(Action):
    title = submit_label = _("Put the name back")
    intro = _("A member said that they were this player, and erased the name as they left. Undo that if they weren't.")

    def perform(self, data: dict[str, Any]) -> None:
        put_name_back(self.caller, self.row.pk)


class Standing(admin.SimpleListFilter):
    title = _("status")
    parameter_name = "state"
    conditions: dict[str, dict[str, Any]] = {
        "active": {"merged_into": None, "retired": False},
        "retired": {"merged_into": None, "retired": True},
        "alias": {"merged_into__isnull": False},
    }

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[Any]:
        return [("active", _("Active")), ("retired", _("Retired")), ("alias", _("Alias"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(**self.conditions.get(self.value() or "", {}))


@admin.register(Player)
class PlayerAdmin(ClubAdmin):
    list_display = ("shown", "state", "created_at")
    list_filter = (Standing,)
    list_select_related = ("merged_into",)
    search_fields = ("name_key", "label_key", "external_id")
    search_help_text = _("A name")
    ordering = ("retired", "name_key", "pk")
    list_pages = {"add": AddPlayer}
    row_pages = {
        "rename": RenamePlayer,
        "retire": RetirePlayer,
        "bring-back": BringBack,
        "merge": MergePlayer,
        "unmerge": UnmergePlayer,
        "erase": ErasePlayer,
        "unerase": PutNameBack,
    }

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        optional = {
            "merged_into": obj.merged_into_id,
            "other_names": obj.aliases.exists(),
            "external_id": obj.external_id,
        }
        return ["shown", "state", *(name for name, filled in optional.items() if filled), "created_at"]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return super().get_search_results(request, queryset, name_key(search_term))

    def list_buttons(self, request: HttpRequest) -> list[Button]:
        return [Button(AddPlayer.title, url_of(Player, "add"), "add", "primary")]

    def row_buttons(self, request: HttpRequest, row: Player) -> list[Button]:
        named, alias = not row.erased, row.merged_into_id is not None
        undoable = row.erased and erasures_in(row.club).filter(player=row).exists()
        erasable = undoable or (named and not alias)
        offered = [
            (undoable, Button(PutNameBack.title, url_of(row, "unerase"), "undo")),
            (not alias, Button(_("Sessions"), f"{url_of(Session)}?player={row.pk}", "table_restaurant")),
            (named, Button(RenamePlayer.title, url_of(row, "rename"), "edit")),
            (not alias, Button(_("Penalty or bonus"), f"{url_of(Adjustment, 'give')}?player={row.pk}", "exposure")),
            (named and not alias, Button(MergePlayer.title, url_of(row, "merge"), "merge")),
            (alias, Button(UnmergePlayer.title, url_of(row, "unmerge"), "call_split")),
            (not alias and not row.retired, Button(RetirePlayer.title, url_of(row, "retire"), "person_off")),
            (named and row.retired, Button(BringBack.title, url_of(row, "bring-back"), "person_check")),
            (erasable, Button(ErasePlayer.title, url_of(row, "erase"), "ink_eraser", "danger")),
        ]
        return [button for wanted, button in offered if wanted]

    @admin.display(description=_("player"), ordering="name_key")
    def shown(self, player: Player) -> str:
        return str(player)

    @admin.display(description=_("status"))
    def state(self, player: Player) -> str:
        if player.erased:
            return badge(_("name erased"), "bad")
        if player.merged_into_id:
            return badge(_("Alias of %(name)s") % {"name": player.merged_into}, "warn")
        return badge(_("Retired")) if player.retired else badge(_("Active"), "good")

    @admin.display(description=_("aliases"))
    def other_names(self, player: Player) -> str:
        return format_html_join(", ", "{}", ((link_to(alias),) for alias in player.aliases.order_by("id"))) or "-"


add_to_sidebar(Section.RESULTS, _("players"), "admin:clubs_player_changelist", "groups", 20)
