"""The people behind stored seats, fetched at once for any number of rounds."""

from collections.abc import Iterable, Sequence

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from ledger.clubs.merges import Merges
from ledger.clubs.models import Player
from ledger.dashboard.display import points
from ledger.play.models import RoundValues


class Seated:
    def __init__(self, merges: Merges, seatings: Iterable[Sequence[int]]) -> None:
        self.merges = merges
        self.players = Player.objects.in_bulk(merges.people({each for seats in seatings for each in seats}))

    def at(self, seats: Sequence[int]) -> list[Player]:
        return [self.players[person] for person in self.merges.people(seats)]

    def scores(self, values: RoundValues) -> SafeString:
        lines = zip(self.at(values.seats), values.scores, strict=True)
        scores: list[tuple[object, int]] = [(player, score) for player, score in lines if score is not None]
        if values.club_share:
            scores.append((gettext("The club"), values.club_share))
        return score_line(scores, struck=values.voided)


def score_line(scores: Iterable[tuple[object, int]], *, struck: bool = False) -> SafeString:
    kind = "nt-score nt-void" if struck else "nt-score"
    line = format_html_join(" ", '<span class="{}">{} {}</span>', ((kind, who, points(n)) for who, n in scores))
    return format_html("<span>{}</span>", line)
