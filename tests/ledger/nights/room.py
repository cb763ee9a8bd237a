"""A night in a test, run through the API."""

from django.utils import timezone

from ledger.nights.models import Seating
from tests.cast import BLACK_SWEEP
from tests.html_forms import Form


def named(count, prefix="P"):
    return [{"name": f"{prefix}{number:02}"} for number in range(count)]


def at(tables):
    return [player for table in tables for player in table]


def ring_the_bell():
    Seating.objects.exclude(time_up_at=None).update(time_up_at=timezone.now())


def look_over(browser, evening, text, door=None):
    """Pastes text at the door, and gives the form that shows what was read."""
    door = door or Form(browser, evening.page("check_in/"))
    return Form(browser, evening.page("pasted/"), page=door.send(names=text))


class Evening:
    def __init__(self, api, players, game="niugui", **settings):
        self.api = api
        players = named(players) if isinstance(players, int) else players
        self.id = api.create("nights/", {"game": game, "players": players, "seed": 1, **settings})["id"]
        self.path = f"nights/{self.id}/"

    def get(self):
        return self.api.get(self.path)

    def do(self, verb, expect=200, **body):
        return self.api.post(f"{self.path}{verb}/", body, expect)

    def start(self, number, expect=200, **body):
        return self.do(f"seatings/{number}/start", expect, **body)

    def sessions(self, number):
        return [f"sessions/{each['session']}/" for each in self.get()["schedule"][number - 1]["sessions"]]

    def seated(self, number):
        """As the sessions have it."""
        return [self.api.get(session)["players"] for session in self.sessions(number)]

    def play(self, number, entered=BLACK_SWEEP):
        for session in self.sessions(number):
            self.api.create(f"{session}rounds/", entered)

    def standings(self):
        return self.api.all(f"{self.path}standings/")

    def by_player(self, *fields):
        return {line["player"]: tuple(line[each] for each in fields) for line in self.standings()}

    def page(self, name):
        return f"/admin/nights/night/{self.id}/{name}"

    def slip(self, totals, expect=200, *, seating=1, table=1, api=None, **more):
        """`totals` is by player id: a total, or a total and their rounds."""
        lines = [
            {"player": player, **dict(zip(("total", "rounds"), each if type(each) is tuple else [each], strict=False))}
            for player, each in totals.items()
        ]
        path = f"{self.path}seatings/{seating}/tables/{table}/slip/"
        return (api or self.api).put(path, {"totals": lines, **more}, expect)
