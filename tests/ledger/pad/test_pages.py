import gzip
import json
import re

import pytest
from django.templatetags.static import static

from games import GAMES
from ledger.pad.examples import pictured_hands
from ledger.pad.scripts import STATIC, modules_of
from ledger.pad.words import catalogue
from ledger.sharing.models import TableLink
from tests.cast import Api
from tests.test_translations import marked_in

SCRIPTS = sorted(STATIC.rglob("*.js"))
OPEN_TO_ALL = ["/", "/check/", "/rules/niugui/", "/rules/niuniu/", "/pad/hechi/1/", "/pad/hechi/review/"]


@pytest.mark.parametrize("path", OPEN_TO_ALL)
def test_pages_need_no_login_and_allow_no_inline_code(client, path):
    response = client.get(path)

    assert response.status_code == 200
    assert "script-src 'self'; style-src 'self';" in response["Content-Security-Policy"]
    assert re.findall(r"<script(?![^>]* src=)|<style| style=| on\w+=|https?://", response.content.decode()) == []


def test_a_new_table_needs_a_login(client):
    assert client.get("/pad/hechi/new/").url == "/signin/?next=/pad/hechi/new/"


@pytest.mark.parametrize("path", ["/rules/poker/", "/pad/words/fr.js"])
def test_what_there_is_none_of_is_not_found(client, path):
    assert client.get(path).status_code == 404


@pytest.mark.parametrize(
    ("asked", "heading"), [("zh-CN", "怎么玩"), ("zh-HK", "怎麼玩"), ("zh-TW", "怎麼玩"), ("en-US", "How it is played")]
)
def test_pages_follow_the_browsers_language(client, asked, heading):
    assert f"<h2>{heading}</h2>" in client.get("/rules/niugui/", headers={"Accept-Language": asked}).content.decode()


def test_the_rules_picture_every_play_and_special_hand_from_the_lowest():
    niugui, niuniu = pictured_hands("niugui", "en"), pictured_hands("niuniu", "en")
    plays, types = (GAMES[key].describe("en")["hand_types"] for key in ("niugui", "niuniu"))

    assert [hand["type"] for hand in niugui["plays"] + niugui["fives"]] == [each["type"] for each in plays]
    assert [hand["type"] for hand in niuniu["special"]] == [each["type"] for each in types[::-1] if each["special"]]
    assert [hand["type"] for hand in niuniu["ordinary"]] == ["no_niu", "niu_3", "niu_7", "niu_9", "niu_niu"]


@pytest.mark.parametrize("language", ["zh-hans", "zh-hant"])
def test_every_string_that_a_script_asks_for_is_served(language):
    """Found by a plain search, since the extractor passes over some calls, such as those in a template literal."""
    calls = re.compile(r'\b(?:gettext\(|pgettext\("([^"]+)", )"([^"]+)"')

    def asked_by(scripts):
        found = [call for script in scripts for call in calls.findall(script.read_text(encoding="utf-8"))]
        return {f"{context}\x04{message}" if context else message for context, message in found}

    asked = asked_by(script for script in SCRIPTS if script.parent.name != "review")

    assert {"Who held ♠2?", "short\x04Bank"} <= asked
    assert asked - set(catalogue(language)) == set()
    assert asked_by(STATIC.glob("review/*.js")) - {*catalogue(language), *catalogue(language, "review")} == set()


def test_scripts_show_no_sentence_unmarked_and_write_no_markup():
    for script in SCRIPTS:
        source = re.sub(r"/\*.*?\*/|(?<!\S)// [^\n]*", "", script.read_text(encoding="utf-8"), flags=re.DOTALL)
        sentences = set(re.findall(r'"([A-Z][a-z]+ [a-z][^"\n]*)"', source))

        assert sentences - {message for _context, message in marked_in(script)} == set(), script
        assert not re.search("innerHTML|outerHTML|insertAdjacentHTML|document.write", source), script


def test_the_service_worker_keeps_all_that_a_table_needs(client):
    kept = json.loads(re.search(r"= (\{.*\});", client.get("/service-worker.js").content.decode())[1])
    page = client.get(kept["tablePage"]).content.decode()
    needed = set(re.findall(r'(?:src|href)="(/(?:static|pad)/[^"#]+\.(?:js|css|svg))', page))

    assert {static(module) for module in modules_of("pad/table/queue.js")} < needed <= set(kept["files"])
    assert {client.head(path).status_code for path in kept["pages"]} == {200}
    assert {client.head(path).status_code for path in kept["files"]} == {200}


def test_static_text_is_compressed_and_can_still_be_revalidated(client):
    response = client.get("/static/pad/base.css", headers={"Accept-Encoding": "gzip"})
    again = client.get("/static/pad/base.css", headers={"Accept-Encoding": "gzip", "If-None-Match": response["ETag"]})

    assert gzip.decompress(b"".join(response.streaming_content)) == (STATIC / "pad/base.css").read_bytes()
    assert again.status_code == 304


def test_an_admin_sees_and_revokes_a_link_but_not_its_seed(cast):
    session = cast.owner.open()
    link = cast.owner.create(f"{session}links/", {"role": "scorer"})
    row = f"/admin/sharing/tablelink/{link['id']}/"

    assert "Valid" in cast.owner.browser.get("/admin/sharing/tablelink/").content.decode()
    page = cast.owner.browser.get(f"{row}change/").content.decode()
    assert "Revoke the link" in page and TableLink.objects.get().seed not in page
    assert cast.outsider.browser.post(f"{row}revoke/").status_code == 404
    Api(link["token"]).get(session)

    cast.owner.browser.post(f"{row}revoke/")

    Api(link["token"]).get(session, 401)
