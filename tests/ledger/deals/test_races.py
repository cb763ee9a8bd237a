import pytest

from ledger.upkeep.verifying import club_findings
from tests.cast import Api
from tests.refereed import Dealt
from tests.threads import all_at_once

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(requests):
    """The statuses of posts, each a token, a path and a body, made at the same moment."""

    def post(request):
        token, path, body = request
        return Api(token).request("POST", path, body).status_code

    return sorted(all_at_once(post, requests))


def test_of_requests_that_race_each_happens_once(cast):
    session = cast.scorer.open("niuniu", ["甲", "乙", "丙"])
    assert at_once([(cast.scorer.token, f"{session}deals/", {})] * 3) == [201, 409, 409]
    (running,) = cast.scorer.all(f"{session}deals/")
    link = cast.scorer.get(f"deals/{running['id']}/seats/0/link/")["token"]
    assert at_once([(link, f"deals/{running['id']}/claim/", {})] * 3) == [200, 403, 403]
    cast.scorer.post(f"deals/{running['id']}/abandon/")

    deal = Dealt(cast.scorer, session)
    actions = f"{deal.path}actions/"
    bids = [(seat.token, actions, {"bid": bid}) for bid, seat in enumerate(deal.seats)]
    assert at_once(bids * 2) == [200] * 3 + [409] * 3
    assert deal.each(bet=[1, 1, None])["table"]["bids"] == [0, 1, 2]
    assert at_once([(seat.token, actions, {}) for seat in deal.seats] * 2) == [200] * 3 + [409] * 3

    assert [deal.view()["round"]] == cast.scorer.all(f"{session}rounds/")
    assert club_findings(cast.club) == []
