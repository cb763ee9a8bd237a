"""What a review looks like. Titles, figures and sentences are in the language of `Accept-Language`."""

from typing import Any

from rest_framework import serializers

from ledger.api.bodies import GameKey
from ledger.api.shapes import Shape, TypedText, integers, texts
from ledger.api.v1.stats.ranking import GameNameShape, PeriodShape
from ledger.api.v1.stats.shapes import HonourShape, RecordShape, catching_up, stuck
from ledger.api.v1.stats.standings import PeriodStandingShape, PersonShape


class ReviewPersonShape(Shape):
    player = serializers.IntegerField(source="id")
    name = TypedText(source="shown_name")
    label = TypedText()  # type: ignore[assignment]


class MomentShape(Shape):
    day = serializers.DateField()
    session = serializers.IntegerField(allow_null=True, help_text="Null if they sat at several tables that day.")
    round = serializers.IntegerField(allow_null=True, help_text="Its number, where one round is behind the figure.")


class ReviewNumberShape(Shape):
    key = serializers.CharField()
    title = serializers.CharField()
    value = serializers.IntegerField()
    figure = serializers.CharField()


class MonthShape(Shape):
    month = serializers.DateField(help_text="Its first day.")
    name = serializers.CharField()
    nights = serializers.IntegerField()
    rounds = serializers.IntegerField()
    players = serializers.IntegerField(help_text="How many different people came.")
    visits = serializers.IntegerField(help_text="Everyone's nights, added up.")


class RaceLineShape(PersonShape):
    points = integers(help_text="At the end of each of `days`: the total, or a league's points.")
    place = serializers.IntegerField(allow_null=True)
    days_led = serializers.IntegerField()


class RaceShape(Shape):
    days = serializers.ListField(child=serializers.DateField(), help_text="Up to 100, evenly spaced.")
    lines = RaceLineShape(many=True, help_text="The first five, and up to three more who once led.")
    lead_changes = serializers.IntegerField()
    summary = serializers.CharField(allow_blank=True)


class PodiumPlaceShape(PersonShape):
    place = serializers.IntegerField()
    total = serializers.IntegerField()


class ReviewEventShape(Shape):
    night = serializers.IntegerField(source="night.id")
    title = TypedText(source="night.shown_title")
    day = serializers.DateField(source="night.day")
    official = serializers.BooleanField(source="night.official")
    players = serializers.IntegerField()
    winners = ReviewPersonShape(many=True)
    podium = PodiumPlaceShape(many=True)
    team_winners = ReviewPersonShape(many=True)


class AwardWinnerShape(Shape):
    people = ReviewPersonShape(many=True, help_text="One, or the two of a partnership.")
    detail = serializers.CharField(allow_blank=True)
    moment = MomentShape()
    cards = texts(allow_null=True)


class AwardValue(serializers.FloatField):
    def to_representation(self, value: float) -> Any:
        """Keeps a whole number whole, and so exact."""
        return value


class AwardShape(Shape):
    key = serializers.CharField(help_text="Such as `most_points`. A game may bring its own.")
    title = serializers.CharField()
    about = serializers.CharField(help_text="What it is given for.")
    players = integers(help_text="The ids of all who share it.")
    value = AwardValue()
    figure = serializers.CharField(help_text="The value in words.")
    winners = AwardWinnerShape(many=True, help_text="In a player's review, only their own entries.")


class PraiseShape(Shape):
    key = serializers.CharField()
    title = serializers.CharField()
    text = serializers.CharField()


class CurvePointShape(Shape):
    day = serializers.DateField()
    points = serializers.IntegerField()


class BestNightShape(Shape):
    total = serializers.IntegerField()
    rounds = serializers.IntegerField()
    moment = MomentShape()


class CompanionShape(PersonShape):
    rounds = serializers.IntegerField()
    points = serializers.IntegerField(help_text="Scored as partners, or passed from this opponent.")
    text = serializers.CharField()


class RarestHandShape(Shape):
    type = serializers.CharField()
    name = serializers.CharField()
    cards = texts(allow_null=True, help_text="Null where only the type was called.")
    ways = serializers.IntegerField(help_text="So many of all `possible` hands are of the type, by its round's rules.")
    possible = serializers.IntegerField()
    odds = serializers.CharField()
    moment = MomentShape()


class TypeLuckShape(Shape):
    type = serializers.CharField()
    name = serializers.CharField()
    special = serializers.BooleanField()
    seen = serializers.IntegerField()
    expected = serializers.FloatField(help_text="By the exact odds, under the rules of each round.")


class LuckShape(Shape):
    hands = serializers.IntegerField()
    summary = serializers.CharField()
    types = TypeLuckShape(many=True, help_text="Strongest first.")


class OwnReviewShape(PersonShape):
    place = serializers.IntegerField(allow_null=True)
    players = serializers.IntegerField(help_text="How many have a place.")
    total = serializers.IntegerField()
    league_points = serializers.IntegerField(allow_null=True)
    rounds = serializers.IntegerField()
    nights = serializers.IntegerField()
    first_day = serializers.DateField()
    record = RecordShape(help_text="It leaves out paper slips.")
    praise = PraiseShape(help_text="Something true and kind, for everyone who played.")
    highlights = PraiseShape(many=True, help_text="Up to four more.")
    numbers = ReviewNumberShape(many=True)
    curve = CurvePointShape(many=True, help_text="The running total on up to 100 of their days.")
    best_night = BestNightShape(allow_null=True, help_text="Null if no night ended above zero.")
    partner = CompanionShape(allow_null=True)
    nemesis = CompanionShape(allow_null=True)
    favourite = CompanionShape(allow_null=True)
    rarest_hand = RarestHandShape(allow_null=True)
    titles = HonourShape(many=True, help_text="Honours in the period, the latest first.")
    awards = AwardShape(many=True)
    luck = LuckShape(allow_null=True, help_text="Their hands beside the odds, in a game that has odds.")


class ReviewHeadShape(Shape):
    club_name = serializers.CharField(source="club.name")
    red_wins = serializers.BooleanField(source="club.red_wins")
    game = GameKey(source="made.game")
    game_name = serializers.CharField()
    games = GameNameShape(many=True)
    period = PeriodShape(source="made.period")
    periods = PeriodShape(many=True, help_text="The years with play, the latest first, and then the seasons.")
    title = serializers.CharField(source="made.title")
    finished = serializers.BooleanField(source="made.finished", help_text="Whether the period is over.")
    catching_up = catching_up(source="made.catching_up")
    stuck = stuck(source="made.stuck")


class GroupFiguresShape(Shape):
    numbers = ReviewNumberShape(many=True)
    months = MonthShape(many=True)
    race = RaceShape()
    standings = PeriodStandingShape(many=True)
    events = ReviewEventShape(many=True, help_text="The ended nights that are official or have a title, oldest first.")
    awards = AwardShape(many=True, help_text="One with too little play behind it is left out.")


class ReviewShape(ReviewHeadShape, GroupFiguresShape):
    pass


class PlayerReviewShape(ReviewHeadShape):
    person = ReviewPersonShape()
    review = OwnReviewShape(allow_null=True, help_text="Null if they played no round of the game in the period.")
