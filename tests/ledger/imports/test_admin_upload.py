import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from ledger.imports.models import SheetImport
from tests.html_forms import Form, text_of
from tests.ledger.imports.made_up_sheets import NAMES, ROUNDS, TOTALS, numbered, saved, with_column
from tests.ledger.imports.saving import workbook

IMPORTS = "/admin/imports/sheetimport/"
IMPORT = {"import": "1"}


@pytest.fixture
def send(cast):
    def send(sheet, expect=200, **fields):
        form = {"file": SimpleUploadedFile("scores.csv", saved(sheet)), "game": "niugui", **fields}
        response = cast.admin.browser.post(f"{IMPORTS}add/", form)
        assert response.status_code == expect, text_of(response)
        return response

    return send


def test_a_preview_shows_names_as_text_and_stores_nothing(send):
    shown = send(numbered(ROUNDS * 5, ["<i>甲", *NAMES[1:]]))
    assert "Rounds: 30. Sessions: 1. New players: 4." in text_of(shown)
    assert "Rounds not shown: 15" in text_of(shown)
    assert b"<i>" not in shown.content
    assert not SheetImport.objects.exists()


def test_choices_are_followed_and_the_import_can_be_undone(cast, api, send):
    known = api.create("players/", {"name": "陈建国"})["id"]
    book = workbook({"甲": with_column(numbered([[8, -3, -3, -3]]), "水:果", [1]), "乙": numbered([[1, 1, 1, 1]])})
    assert 'name="tab" value="2" checked' in send(book, 422).content.decode()
    page = send(book, 201, tab="1", column="club:水:果", player=[f"{known}:老陈", "", f"{known}:水:果"], **IMPORT)[
        "Next-Page"
    ]
    assert api.standings() == {"陈建国": 8, "小芳": -3, "阿杰": -3, "Lin": -3}
    assert "Undone" in text_of(Form(cast.admin.browser, page.replace("change", "undo")).save())
    assert not any(api.standings().values())


def test_two_new_names_can_be_made_one_person(api, send):
    sheet = [*numbered(ROUNDS[:1]), *numbered(ROUNDS[1:2], ["老陳", *NAMES[1:]])]
    pick = "=%E8%80%81%E9%99%88:老陳"
    shown = send(sheet)
    assert "The same as 老陈?" in text_of(shown)
    assert f'value="{pick}"' in shown.content.decode()
    assert 'value="=%E8%80%81%E9%99%B3:老陳"' in shown.content.decode()
    send(sheet, 409, **IMPORT)
    assert b" disabled>" in shown.content
    assert b" disabled>" not in send(sheet, player="=%E8%80%81%E9%99%B3:老陳").content
    send(sheet, 201, player=pick, **IMPORT)
    assert api.standings() == {"老陈": -2, "小芳": 10, "阿杰": -4, "Lin": -4}


def test_the_same_sheet_is_imported_twice_only_on_purpose(api, send):
    send(numbered(), 201, **IMPORT)
    assert "Import them a second time" in text_of(send(numbered(), 409, **IMPORT))
    assert list(api.standings().values()) == sorted(TOTALS, reverse=True)
    send(numbered(), 201, again="on", **IMPORT)
    assert SheetImport.objects.count() == 2


def test_a_name_that_fits_two_players_holds_the_import_back(api, send):
    for label in "大小":
        api.create("players/", {"name": "老陈", "label": label})
    assert "Fits several players" in text_of(send(numbered()))
    send(numbered(), 409, **IMPORT)


@pytest.mark.parametrize(
    "fields", [{"file": ""}, {"game": "poker"}, {"date": "1900-01-01"}, {"player": "999999:Lin"}, {"tab": "7"}]
)
def test_bad_fields(send, fields):
    assert "Nothing was imported." in text_of(send(numbered(), 422, **fields, **IMPORT))


def test_a_file_past_the_limit(send, settings):
    settings.MAX_UPLOAD_BYTES = 1024**2
    assert "limit of 1 MiB" in text_of(send(saved(numbered()) + b"\n" * 1024**2, 413, **IMPORT))


def test_the_sheet_is_shown_under_its_roles_with_the_row_at_fault(send):
    shown = send(with_column(numbered([*ROUNDS * 4, [9, -3, -3, -2], ROUNDS[0]]), "天气", ["<b>晴"] * 26), 422)
    page = shown.content.decode()
    assert all(f'data-key="{key}" data-role="{role}"' in page for key, role in (("局", "round"), ("天气", "ignore")))
    assert '<tr class="sheet-fault"><th>26</th>' in page
    assert "<b>" not in page


def test_a_role_and_a_date_can_be_set(api, send):
    sheet = [
        ["姓名", "战果", "筹码"],
        *([name, score, score * 5] for name, score in zip(NAMES, ROUNDS[1], strict=True)),
    ]
    assert 'value="score:筹码"' in send(sheet, 422).content.decode()
    send(sheet, 422, column="score:筹码", day="May:A1  ")
    send(sheet, 201, column="score:筹码", day="2025-05-02:A1  ", **IMPORT)
    assert api.standings(query="from=2025-05-02&to=2025-05-02")["小芳"] == 45


def test_other_encodings_are_offered_only_where_one_was_guessed(send):
    assert b'data-option="encoding"' in send(saved(numbered()).decode().encode("gbk")).content
    assert b'data-option="encoding"' not in send(numbered()).content


def test_a_row_is_asked_about_and_given_its_role_and_what_is_left_out_is_struck_through(api, send):
    sheet = [*numbered(), ["迟到", "", -5], ["名次", 2, 1, 3, 4]]
    assert 'data-key="A8" value="adjustment:A8"' in send(sheet, 422).content.decode()
    shown = send(sheet, row="adjustment:A8")
    assert "Numbers that are left out B9, C9, D9, E9" in text_of(shown)
    assert shown.content.count(b"<s title=") == 4
    send(sheet, 201, row="adjustment:A8", column="ignore:a heading of another reading", **IMPORT)
    assert api.standings()["小芳"] == 4


def test_a_season_shows_every_evening_and_each_players_total(send):
    days = [f"2024-{month}-{day}" for month in range(1, 6) for day in range(1, 9)]
    shown = text_of(send(with_column([NAMES, *[ROUNDS[1]] * 40], "日期", days, 0)))
    assert "2024-01-01 – 2024-05-08 Player Total Rounds Sessions 小芳 +360 40 40" in shown
    assert shown.count("Played on") == 40
