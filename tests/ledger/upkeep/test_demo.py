import pytest

from ledger.clubs.claims import claims_in
from ledger.stats.periods import period_of
from ledger.stats.standings import standings_in
from ledger.upkeep.demo import add_demo_club, add_demo_members


@pytest.mark.slow
def test_the_demo_has_members_who_cannot_sign_in_and_a_league_with_results(db, monkeypatch):
    monkeypatch.setattr("ledger.upkeep.demo.DAYS", 0)
    club = add_demo_club()
    add_demo_members(club)
    assert len(claims_in(club.pk)) == 5
    assert not any(member.user.has_usable_password() for member in club.memberships.all())
    leader, *_others = standings_in(club, "niugui", period_of(club.seasons.get(official_only=True)))
    assert (len(leader.league.results), leader.league.counted) == (3, 2)
