import pytest

from ledger.clubs.claims import claims_in
from ledger.review.reviews import review_of
from ledger.stats.catching_up import catch_up
from ledger.stats.periods import period_of, year_period
from ledger.stats.standings import standings_in
from ledger.upkeep.demo import add_demo_club, add_demo_members


@pytest.mark.slow
def test_the_demo_has_members_who_cannot_sign_in_a_league_with_results_and_a_past_year(db, monkeypatch):
    monkeypatch.setattr("ledger.upkeep.demo.DAYS", 0)
    club = add_demo_club()
    add_demo_members(club)
    assert len(claims_in(club.pk)) == 5
    assert not any(member.user.has_usable_password() for member in club.memberships.all())
    leader, *_others = standings_in(club, "niugui", period_of(club.seasons.get(official_only=True)))
    assert (len(leader.league.results), leader.league.counted) == (3, 2)
    catch_up(club.pk)
    for game, awards in (("niugui", 10), ("niuniu", 9)):
        review = review_of(club, game, year_period(club.today().year - 1))
        assert (len(review.awards), len(review.months), len(review.players)) == (awards, 12, 12)
        assert sum(month.nights > 0 for month in review.months) >= 11
