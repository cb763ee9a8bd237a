from django.db import connection
from django.test.utils import CaptureQueriesContext

from ledger.clubs.founding import found_club
from ledger.clubs.models import Membership
from ledger.clubs.roles import Role


def test_the_list_of_groups_makes_the_same_queries_for_any_number(cast):
    def listed():
        with CaptureQueriesContext(connection) as queries:
            groups = cast.owner.browser.get("/api/v1/clubs/").json()["results"]
        return [(each["members"], each["may_leave"]) for each in groups], len(queries)

    listed()
    _groups, for_one = listed()
    for number, role in enumerate([Role.OWNER, Role.OWNER, Role.VIEWER]):
        club = found_club(f"group-{number}", "牌友", cast.admin.user if number else None)
        Membership.objects.create(club=club, user=cast.owner.user, role=role)

    assert listed() == ([(2, False), (1, False), (2, True), (2, True)], for_one)
