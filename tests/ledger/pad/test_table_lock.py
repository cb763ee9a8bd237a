import pytest


@pytest.fixture
def locked(cast):
    """The owner's browser, locked to one of two tables, and the API's paths to both."""
    here, other = cast.owner.open(), cast.owner.open()
    browser = cast.owner.browser
    browser.cookies["table_lock"] = f"/pad/hechi/{here.split('/')[-2]}/"
    return browser, *(f"/api/v1/clubs/hechi/sessions/{path.split('/')[-2]}/" for path in (here, other))


def test_other_pages_lead_back_to_the_table(locked):
    browser, *_ = locked
    table = browser.cookies["table_lock"].value

    assert [browser.get(path).status_code for path in (table, "/rules/niugui/")] == [200, 200]
    assert {browser.get(path).url for path in ("/", "/admin/", "/account/", "/signin/", f"{table}deals/")} == {table}


def test_the_api_keeps_score_there_and_refuses_the_rest(locked):
    browser, here, other = locked

    def post(path, **body):
        return browser.post(path, body, content_type="application/json")

    assert post(f"{here}rounds/", scores=[9, -3, -3, -3]).status_code == 201
    assert browser.get(f"{here}sheet/").status_code == 200
    refused = [
        *(browser.get(path) for path in (other, f"{here}links/", "/api/v1/clubs/hechi/members/")),
        post(f"{other}rounds/", scores=[9, -3, -3, -3]),
        post(f"{here}links/", role="scorer"),
        post(f"{here}void/", reason="For fun"),
        post("/api/v1/clubs/hechi/players/", name="Someone"),
    ]
    assert {(each.status_code, each.json()["code"]) for each in refused} == {(403, "locked_to_table")}


def test_a_cookie_that_names_no_table_locks_nothing(client):
    client.cookies["table_lock"] = "//elsewhere.test/"

    assert client.get("/").status_code == 200
