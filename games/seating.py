"""Which of a session's seats play a round."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from games.contract import MAX_SEATS, Json, Table
from games.errors import Illegal, Path
from games.reading import field_name, read_integer, read_list, refuse_repeats
from games.text import Wording

_WRONG_SEAT_COUNT = Wording(
    "wrong_seat_count",
    "本桌有 {expected} 个座位，{field} 却有 {count} 项。",
    "本桌有 {expected} 個座位，{field} 卻有 {count} 項。",
    "There are {expected} seats, but {field} has {count} places.",
)
_TOO_MANY_SEATS = Wording(
    "too_many_seats", "座位不能超过 {max} 个。", "座位不能超過 {max} 個。", "There can be at most {max} seats."
)
_WRONG_PLAYER_COUNT = Wording(
    "wrong_player_count",
    "一局需要 {min} 到 {max} 人，现在是 {count} 人。",
    "一局需要 {min} 到 {max} 人，現在是 {count} 人。",
    "A round takes {min} to {max} players, not {count}.",
)
_NOT_THE_PLAYER_COUNT = Wording(
    "wrong_player_count",
    "一局需要 {min} 人，现在是 {count} 人。",
    "一局需要 {min} 人，現在是 {count} 人。",
    "A round takes {min} players, not {count}.",
)
_NAME_THE_REST = Wording(
    "wrong_player_count",
    "不上场的请记为轮空（sitting_out）。",
    "不上場的請記為輪空（sitting_out）。",
    " Name those who don't play in sitting_out.",
)
_SITTING_OUT = Wording(
    "seat_sitting_out", "{seat:seat}本局轮空。", "{seat:seat}本局輪空。", "{seat:Seat} is sitting this round out."
)
_SEAT_EMPTY = Wording(
    "seat_empty",
    "{seat:seat}没有填写，也不在轮空名单（sitting_out）里。",
    "{seat:seat}沒有填寫，也不在輪空名單（sitting_out）裡。",
    "Nothing is given for {seat:seat}, who is not named in sitting_out.",
)


@dataclass(frozen=True, slots=True)
class Seating:
    """How many seats there are, and which of them play."""

    count: int
    playing: tuple[int, ...]

    def without(self, seats: Collection[int]) -> "Seating":
        return Seating(self.count, tuple(seat for seat in self.playing if seat not in seats))

    def first_from(self, seat: int) -> int:
        """That seat if it plays, else the next one round the table that does."""
        return min(self.playing, key=lambda player: (player - seat) % self.count)

    def spread(self, values: Mapping[int, Any]) -> list[Any]:
        """A list by seat, with None for a seat that has no value."""
        return [values.get(seat) for seat in range(self.count)]

    def read_player(self, value: object, path: Path) -> int:
        seat = read_integer(value, path, 0, self.count - 1)
        if seat not in self.playing:
            raise Illegal(_SITTING_OUT(seat=seat), path)
        return seat

    def require_players(self, fewest: int, most: int, path: Path) -> None:
        if not fewest <= len(self.playing) <= most:
            wording = _NOT_THE_PLAYER_COUNT if fewest == most else _WRONG_PLAYER_COUNT
            message = wording(min=fewest, max=most, count=len(self.playing))
            raise Illegal(_NAME_THE_REST().after(message) if len(self.playing) > most else message, path)

    def require_blanks(self, places: Sequence[object], name: str) -> None:
        """Refuses a list by seat that has an entry for someone who sits out."""
        for seat, place in enumerate(places):
            if place is not None and seat not in self.playing:
                raise Illegal(_SITTING_OUT(seat=seat), (name, seat))

    def require_entries(self, places: Sequence[object], name: str) -> None:
        """Refuses a list by seat that has null for someone who plays."""
        for seat in self.playing:
            if places[seat] is None:
                raise Illegal(_SEAT_EMPTY(seat=seat), (name, seat))


def read_seating(entered: Mapping[str, Any], count: int) -> Seating:
    path = ("sitting_out",)
    if count > MAX_SEATS:
        raise Illegal(_TOO_MANY_SEATS(max=MAX_SEATS), path)
    listed = read_list(entered.get("sitting_out", ()), path)
    out = [read_integer(seat, (*path, index), 0, count - 1) for index, seat in enumerate(listed)]
    refuse_repeats(out, path)
    return Seating(count, tuple(range(count))).without(out)


def read_by_seat(entered: Mapping[str, Any], name: str, table: Table) -> tuple[Sequence[Any], Seating]:
    """Reads a field that has a place for each seat. Returns that list, and which seats play."""
    places = read_list(entered[name], (name,))
    if table.seats is not None and len(places) != table.seats:
        raise Illegal(_WRONG_SEAT_COUNT(field=field_name((name,)), expected=table.seats, count=len(places)), (name,))
    if len(places) > MAX_SEATS:
        raise Illegal(_TOO_MANY_SEATS(max=MAX_SEATS), (name,))
    seating = read_seating(entered, len(places))
    seating.require_blanks(places, name)
    return places, seating


def out_of_points(places: Sequence[object], table: Table) -> list[int]:
    """The seats left blank that hold nothing: they sit out without being named."""
    held = zip(places, table.stacks or (), strict=False)
    return [seat for seat, (place, stack) in enumerate(held) if place is None and stack <= 0]


def canonical_seating(entered: Mapping[str, Any]) -> Json:
    return {"sitting_out": sorted(entered["sitting_out"])} if entered.get("sitting_out") else {}
