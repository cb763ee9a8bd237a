"""What holds for the whole admin: who gets in, one club at a time, nothing edited raw, and no query for each row."""

import re

import pytest
from django.apps import apps
from django.contrib import admin
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from ledger.api.models import StoredAnswer
from ledger.clubs.models import ApiToken, Membership, OneTimeLink, Player
from ledger.dashboard.lists import ClubAdmin, HistoryAdmin
from ledger.dashboard.navigation import url_of
from ledger.play.models import Adjustment, Round, Session
from ledger.upkeep.models import LedgerCheck
from tests.cast import SOLO_WIN
from tests.html_forms import Form, text_of

CORE = [
    model
    for app in ("clubs", "journal", "events", "play", "upkeep")
    for model in apps.get_app_config(app).get_models()
    if admin.site.is_registered(model)
]


def busy_evening(member, word):
    """Leaves a row in every core table, with `word` in all that is typed."""
    names = [f"{word}{seat}" for seat in range(3)]
    path = member.open("niuniu", names, title=word, rules={"stack": 100})
    player = member.ids()[names[0]]
    member.create(path + "rounds/", {"scores": [1, -1, 0]})
    member.put(path + "rounds/1/", {"scores": [2, -2, 0], "reason": word})
    member.create(path + "adjustments/", {"player": player, "amount": 3, "reason": word})
    member.create(path + "top-ups/", {"player": player, "amount": 3, "reason": word})
    member.create("tokens/", {"name": word, "role": "viewer"}, headers={"Idempotency-Key": word})
    member.create("invitations/", {"role": "viewer"})
    Form(member.browser, url_of(Player, "add")).send(name=f"{word}-new")
    LedgerCheck.objects.update_or_create(club=member.caller.club, defaults={"started_at": timezone.now()})


def listed(browser, model):
    page = browser.get(url_of(model))
    assert page.status_code == 200
    return page, list(page.context_data["cl"].result_list)


def pages_of(row):
    return {url_of(row), *(url_of(row, name) for name in admin.site.get_model_admin(type(row)).row_pages)}


def test_every_model_in_the_admin_is_scoped_to_a_club():
    ours = {model for model in apps.get_models() if model.__module__.startswith("ledger.")}

    assert admin.site._registry.keys() <= ours
    assert all(isinstance(each, ClubAdmin) for each in admin.site._registry.values())


def test_only_owners_and_admins_get_in(cast):
    sessions = url_of(Session)
    cast.viewer.user.is_staff = cast.viewer.user.is_superuser = True
    cast.viewer.user.save()

    assert cast.admin.browser.get(sessions).status_code == 200
    assert Client().get(sessions)["Location"] == f"/signin/?next={sessions}"
    assert Client().get("/admin/login/")["Location"] == "/signin/?next=/admin/"
    for member in (cast.scorer, cast.viewer):
        page = member.browser.get(sessions)
        assert (page.status_code, b'href="/"' in page.content, "score pad" in text_of(page)) == (403, True, True)
        assert member.browser.post(url_of(Player, "add"), {"name": "x"}).status_code == 403


def test_no_page_shows_or_touches_another_club_or_a_digest(cast):
    busy_evening(cast.owner, "ours")
    busy_evening(cast.outsider, "theirs")
    browser, secrets = cast.owner.browser, ["theirs", "outsider", "Another club", "$secret"]
    secrets += [row.digest[:8] for model in (ApiToken, OneTimeLink) for row in model.objects.all()]
    secrets += [row.key_digest[:8] for row in StoredAnswer.objects.all()]

    for model in CORE:
        page, ours = listed(browser, model)
        theirs = set(model.objects.all()) - set(ours)
        assert ours and len(ours) == len(theirs), model
        own_pages = [url_of(model, name) for name in admin.site.get_model_admin(model).list_pages]
        for each in (page, *(browser.get(url, follow=True) for url in (*own_pages, *pages_of(ours[0])))):
            assert each.status_code == 200
            assert not [word for word in secrets if word in each.content.decode()], each.request["PATH_INFO"]
        for url in pages_of(theirs.pop()):
            assert browser.get(url).status_code == 404, url
            assert browser.post(url, {"reason": "x", "version": 2}).status_code == 404, url


def test_another_clubs_player_is_no_choice_and_no_search_result(cast):
    ours, theirs = (each.create("players/", {"name": "Mei"})["id"] for each in (cast.owner, cast.outsider))
    browser = cast.owner.browser
    suggested = browser.get("/admin/autocomplete/?app_label=play&model_name=adjustment&field_name=player&term=mei")

    assert [each["id"] for each in suggested.json()["results"]] == [str(ours)]
    assert "into" in Form(browser, url_of(Player(pk=ours), "merge")).refused(into=theirs).errors
    give = Form(browser, url_of(Adjustment, "give"))
    assert list(give.refused(player=theirs, game="niugui", kind="bonus", amount=1, reason="x").errors) == ["player"]


def test_someone_with_two_clubs_switches_and_a_form_keeps_its_own_club(cast):
    other, browser = cast.outsider.caller.club, cast.owner.browser
    membership = Membership.objects.create(club=other, user=cast.owner.user, role="scorer")
    assert browser.get("/admin/?club=other").status_code == 404
    assert browser.post(url_of(Player, "add"), {"name": "x", "_club": "other"}).status_code == 404

    membership.role = "admin"
    membership.save()
    first_tab = Form(browser, url_of(Player, "add"))
    assert b"?club=other" in first_tab.page.content
    assert browser.get(url_of(Player, "add") + "?club=other", follow=True).context_data["club"] == other
    Form(browser, url_of(Player, "add")).save(name="second")
    first_tab.save(name="first")

    assert dict(Player.objects.values_list("name", "club__slug")) == {"first": "hechi", "second": "other"}


def test_nothing_is_edited_raw(cast):
    cast.owner.open()
    browser, player = cast.owner.browser, Player.objects.first()

    assert browser.post(url_of(player), {"name": "x"}).status_code == 403
    for ending in ("delete", "history"):
        assert browser.post(f"{url_of(Player)}{player.pk}/{ending}/", {"post": "yes"}).status_code == 404
    browser.post(url_of(Player), {"action": "delete_selected", "_selected_action": player.pk, "post": "yes"})
    assert Player.objects.get(pk=player.pk).name == player.name


def test_a_form_needs_its_csrf_token(cast):
    browser = Client(enforce_csrf_checks=True)
    browser.cookies = cast.owner.browser.cookies
    form = Form(browser, url_of(Player, "add"))

    assert form.send(name="x", csrfmiddlewaretoken="").status_code == 403
    form.save(name="x")


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("clubs/apitoken/?digest__startswith=a", 400),
        ("clubs/user/?password__startswith=p", 400),
        ("clubs/player/?q=%00", 400),
        ("clubs/player/%00/change/", 400),
        ("clubs/player/x/change/", 404),
        (f"clubs/player/{'9' * 30}/rename/", 404),
        ("play/round/?session=x", 302),
        (f"play/round/?session={'9' * 30}", 400),
        (f"play/round/?p={'9' * 30}", 302),
        ("play/round/?p=-1", 200),
        ("play/round/?o=99&all=", 200),
        ("play/adjustment/give/?player=x", 200),
        ("play/", 404),
    ],
)
def test_a_mistyped_address_is_no_crash(cast, address, status):
    assert cast.owner.browser.get("/admin/" + address).status_code == status


def test_a_list_makes_no_query_for_each_row_and_history_is_never_counted(cast):
    def queries():
        for model in CORE:
            with CaptureQueriesContext(connection) as made:
                listed(cast.owner.browser, model)
            if isinstance(admin.site.get_model_admin(model), HistoryAdmin):
                assert not [query for query in made if "COUNT(" in query["sql"]], model
            yield model, len(made)

    busy_evening(cast.owner, "a")
    few = dict(queries())
    busy_evening(cast.owner, "b")

    assert dict(queries()) == few


def test_history_is_paged_to_its_end(cast, monkeypatch):
    monkeypatch.setattr(admin.site.get_model_admin(Round), "list_per_page", 2)
    path = cast.owner.open()
    for _ in range(4):
        cast.owner.create(path + "rounds/", SOLO_WIN)

    pages = [cast.owner.browser.get(f"{url_of(Round)}?p={number}") for number in (1, 2)]

    assert [[row.number for row in page.context_data["cl"].result_list] for page in pages] == [[4, 3], [2, 1]]
    assert ["Older" in text_of(page) for page in pages] == [True, False]


def test_names_stay_text(cast):
    busy_evening(cast.owner, "<i>")

    for model in CORE:
        page, rows = listed(cast.owner.browser, model)
        assert b"<i>" not in page.content + cast.owner.browser.get(url_of(rows[0]), follow=True).content


@pytest.mark.parametrize("language", ["zh-hans", "zh-hant"])
def test_chinese_pages_show_no_english_of_unfolds_or_djangos(cast, language):
    busy_evening(cast.owner, "甲")
    browser, player = cast.owner.browser, url_of(Player.objects.first())
    browser.cookies["django_language"] = language
    del browser.cookies["messages"]

    for url in (
        url_of(Session) + "?state=open",
        url_of(Player),
        player,
        url_of(Membership),
        url_of(Round) + "?session=0",
    ):
        html = re.sub(r"<(script|style)\b.*?</\1>", "", browser.get(url).content.decode(), flags=re.S)
        shown = " ".join(
            re.findall(r'(?:title|placeholder|aria-label|alt)="([^"]*)"', html) + re.findall(r">([^<>=]*)<", html)
        )
        assert set(re.findall(r"\b[A-Z][a-z]+\b", shown)) <= {"Niutally", "English", "Webhook"}, url
