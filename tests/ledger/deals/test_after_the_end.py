import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.refereed import Dealt

pytestmark = pytest.mark.usefixtures("seeded_shuffle")


def test_a_corrected_round_still_says_what_the_cards_made_of_it(cast):
    deal = Dealt.niuniu(cast.scorer)
    scores = deal.play_out()["round"]["scores"]
    explanation = cast.scorer.get(f"{deal.path}replay/")["round"]["explanation"]
    assert deal.view()["as_played"] is None

    correction = {"scores": [1000, -1000, 0], "reason": "agreed"}
    cast.owner.request("PUT", f"{deal.session}rounds/1/", correction, expect=200)

    for shown in (deal.view(0), cast.scorer.get(f"{deal.path}replay/")):
        assert shown["round"]["scores"] == [1000, -1000, 0]
        assert shown["as_played"] == {"scores": scores, "explanation": explanation}


def test_a_list_of_deals_has_their_rows_on_the_sheet_for_a_fixed_number_of_queries(cast):
    deal = Dealt.niuniu(cast.scorer)
    deal.play_out()

    def listed():
        with CaptureQueriesContext(connection) as queries:
            deals = cast.scorer.get(f"{deal.session}deals/")["results"]
        return [each["ordinal"] for each in deals], len(queries)

    _ordinals, for_one = listed()
    for _ in range(2):
        Dealt(cast.scorer, deal.session).play_out()
    Dealt(cast.scorer, deal.session)
    cast.scorer.post(f"{deal.session}rounds/2/void/", {"reason": "misdeal"})

    assert listed() == ([1, None, 2, None], for_one)
