"""Players, settings, members and tokens."""

from datetime import UTC, datetime

import pytest
from django.apps import apps
from django.test import Client

from games import GAMES
from ledger.clubs.models import ApiToken, Membership, OneTimeLink, Player
from ledger.dashboard.navigation import url_of
from ledger.play.models import Session
from tests.cast import SOLO_WIN, Api
from tests.html_forms import Form, text_of


@pytest.fixture
def browser(cast):
    return cast.admin.browser


def test_a_player_is_added_renamed_retired_and_brought_back(api, browser):
    Form(browser, url_of(Player, "add")).save(name="Mei")
    assert "already a player" in Form(browser, url_of(Player, "add")).refused(name="ＭＥＩ").errors["name"]
    player = Player.objects.get()

    Form(browser, url_of(player, "rename")).save(name="阿梅", label="大")
    assert "阿梅 (大) Status: Retired" in text_of(Form(browser, url_of(player, "retire")).save())
    assert "Status: Active" in text_of(Form(browser, url_of(player, "bring-back")).save())
    assert "阿梅 (大)" in text_of(browser.get(url_of(Player) + "?q=梅&state=active"))


def test_a_merge_is_made_and_undone_but_not_for_two_who_played_together(api, browser):
    api.create(api.open() + "rounds/", SOLO_WIN)
    api.create(api.open(names=["老王", "张三", "阿强", "Mei"]) + "rounds/", SOLO_WIN)
    double = Player.objects.get(name="老王")

    assert "two people" in Form(browser, url_of(double, "merge")).refused(into="Mei").errors["__all__"]
    assert "Aliases: 老王" in text_of(Form(browser, url_of(double, "merge")).save(into="王"))
    assert api.standings()["王"] == 18

    Form(browser, url_of(double, "unmerge")).save()
    assert api.standings()["王"] == 9


def test_an_erased_name_is_in_no_table_after_work_in_the_admin(api, browser):
    Form(browser, url_of(Session, "open")).save(game="niuniu", players_0="欧阳锋", players_1="Li", title="欧阳锋的局")
    player = Player.objects.get(name="欧阳锋")
    Form(browser, url_of(player, "rename")).save(label="西毒")
    Form(browser, url_of(Session.objects.get(), "adjust")).save(
        player=str(player.pk), kind="bonus", amount=3, reason="欧阳锋请客"
    )

    assert "sure" in Form(browser, url_of(player, "erase")).refused().errors
    Form(browser, url_of(player, "erase")).save(sure="on")

    stored = str([list(model.objects.values()) for model in apps.get_models()])
    assert "Li" in stored and "欧阳锋" not in stored and "西毒" not in stored
    assert api.standings("niuniu")[f"Player {player.pk}"] == 3


def test_settings_change_the_zone_of_every_time_and_the_colours(cast, api, browser):
    api.open(opened_at="2024-03-14T20:00")
    sheet = url_of(Session.objects.get())
    assert "March 14, 2024, 8 p.m." in text_of(browser.get(sheet))
    assert b"nt-red-wins" in browser.get(sheet).content

    Form(browser, "/admin/settings/").save(time_zone="Europe/Paris", day_turns_at="04:00", red_wins="False")

    assert "March 14, 2024, 1 p.m." in text_of(browser.get(sheet))
    assert b"nt-green-wins" in browser.get(sheet).content
    assert api.get("")["day_turns_at"] == 4


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_form_has_every_house_rule_and_keeps_each_untouched(cast, browser, game):
    Form(browser, f"/admin/house-rules/?game={game}").save()

    cast.club.refresh_from_db()
    assert cast.club.default_rules == {game: GAMES[game].read_rules(None)}


def test_default_rules_reach_new_sessions(api, browser):
    form = Form(browser, "/admin/house-rules/?game=niuniu")
    assert "rules_specials_3" in form.refused(rules_specials_0="bomb").errors
    assert "rules_base" in form.refused(rules_base=0).errors

    form.save(rules_jokers=[], rules_banker="rotate", rules_multipliers_niu_9=7, rules_stack=80, rules_specials_0="")

    rules = api.get(api.open("niuniu"))["rules"]
    assert (rules["jokers"], rules["banker"], rules["multipliers"]["niu_9"], rules["stack"]) == (False, "rotate", 7, 80)
    assert rules["specials"][:2] == ["five_small", "straight_flush"]


def test_a_token_is_shown_once_works_and_is_revoked(browser):
    form = Form(browser, url_of(ApiToken, "issue"))
    secret = form.send(name="bot", role="viewer", expires_at="2100-01-31").context_data["secret"]

    assert secret not in form.save(name="bot", role="viewer").content.decode()
    token = ApiToken.objects.get(name="bot")
    assert (token.role, token.expires_at) == ("viewer", datetime(2100, 1, 31, 22, tzinfo=UTC))
    Api(secret).get("players/")

    Form(browser, url_of(token, "revoke")).save()
    Api(secret).get("players/", expect=401)


@pytest.mark.parametrize("day", ["2001-01-01", "9999-12-31"])
def test_a_tokens_last_day_is_checked(browser, day):
    assert "expires_at" in Form(browser, url_of(ApiToken, "issue")).refused(name="bot", expires_at=day).errors


def test_an_invitation_is_made_and_cancelled(browser):
    link = Form(browser, url_of(Membership, "invite")).send(role="viewer").context_data["secret"]
    assert Client().get(link).status_code == 200

    Form(browser, url_of(OneTimeLink.objects.get(role="viewer"), "cancel")).save()
    assert Client().get(link).status_code == 404


def test_a_member_gets_a_new_role_and_a_password_link_and_is_removed(cast, browser):
    member = cast.scorer.membership

    assert "Role: Viewer" in text_of(Form(browser, url_of(member, "role")).save(role="viewer"))
    link = Form(browser, url_of(member, "password-link")).send().context_data["secret"]
    assert "scorer" in text_of(Client().get(link))
    Form(browser, url_of(member, "remove")).save()
    assert not Membership.objects.filter(pk=member.pk).exists()


def test_an_admin_cannot_reach_above_their_role(cast, browser):
    owner = cast.owner.membership

    for url in (url_of(Membership, "invite"), url_of(cast.admin.membership, "role")):
        assert "role" in Form(browser, url).refused(role="owner").errors
    assert "role" in Form(browser, url_of(ApiToken, "issue")).refused(name="x", role="owner").errors
    for url in (url_of(owner, "remove"), url_of(owner, "password-link"), url_of(owner.user.tokens.get(), "revoke")):
        assert "needs the role" in Form(browser, url).refused().errors["__all__"]
    assert "needs the role" in Form(browser, url_of(owner, "role")).refused(role="viewer").errors["__all__"]


def test_the_last_owner_stays(cast):
    errors = Form(cast.owner.browser, url_of(cast.owner.membership, "remove")).refused().errors

    assert "A club needs an owner" in errors["__all__"]
