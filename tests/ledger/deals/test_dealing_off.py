"""A server that only keeps score starts no deal, and keeps those that it has."""

from tests.refereed import Dealt


def test_no_deal_starts_and_rounds_are_still_recorded(api, settings):
    settings.DEALING = False
    session = api.open()

    assert api.post(f"{session}deals/", {}, 403)["code"] == "dealing_off"
    assert api.all(f"{session}deals/") == []
    assert api.create(f"{session}rounds/", {"spade_2": 0, "spade_3": 2, "finish": [0, 2]})["scores"] == [2, -2, 2, -2]


def test_a_deal_in_play_can_be_finished_and_read_but_not_followed_by_another(api, settings):
    deal = Dealt.niuniu(api)
    settings.DEALING = False
    while (view := deal.view())["round"] is None:
        deal.do("default-move")

    assert api.get(f"{deal.path}download/")["seats"]
    assert api.get(f"{deal.path}replay/")["frames"]
    assert list(api.totals(deal.session).values()) == view["round"]["scores"]
    assert api.post(f"{deal.session}deals/", {"keep_seats": True}, 403)["code"] == "dealing_off"


def test_the_admin_lists_deals_only_for_a_club_that_has_some(api, settings):
    def listed():
        page = api.browser.get("/admin/").content.decode()
        return ["/admin/deals/deal/" in page, "/admin/deals/seatkey/" in page]

    assert listed() == [True, True]
    settings.DEALING = False
    assert listed() == [False, False]

    settings.DEALING = True
    Dealt.niugui(api)
    settings.DEALING = False
    assert listed() == [True, True]
