"""The same club in every test, with someone in each role, and a stranger who owns another club."""

import json
from functools import cached_property

from django.test import Client

from ledger.clubs.callers import member_caller
from ledger.clubs.founding import found_club
from ledger.clubs.models import Membership, User
from ledger.clubs.roles import Role
from ledger.clubs.tokens import issue_token

FOUR = ["王", "张三", "阿强", "Mei"]
BLACK_SWEEP = {"spade_2": 0, "spade_3": 2, "finish": [0, 2]}  # +2 -2 +2 -2
SOLO_WIN = {"spade_2": 0, "spade_3": 0, "finish": [0]}  # +9 -3 -3 -3


class Api:
    """A client of the API. A path with no leading slash lies under the club; `expect` is the status to insist on."""

    def __init__(self, token=None, slug="hechi"):
        self.token, self.slug = token, slug
        self.client = Client()

    def request(self, method, path, body=None, *, expect=None, headers=None):
        url = path if path.startswith(("/", "http")) else f"/api/v1/clubs/{self.slug}/{path}"
        data = body if isinstance(body, bytes | str) else "" if body is None else json.dumps(body)
        sent = {"Accept-Language": "en", **({"Authorization": f"Bearer {self.token}"} if self.token else {})}
        response = self.client.generic(method, url, data, "application/json", headers={**sent, **(headers or {})})
        assert expect in (None, response.status_code), (response.status_code, response.content.decode()[:600])
        return response

    def get(self, path, expect=200, **options):
        return self.request("GET", path, expect=expect, **options).json()

    def post(self, path, body=None, expect=200, **options):
        return self.request("POST", path, body, expect=expect, **options).json()

    def create(self, path, body=None, **options):
        return self.post(path, body, 201, **options)

    def put(self, path, body, expect=200, **options):
        return self.request("PUT", path, body, expect=expect, **options).json()

    def patch(self, path, body, expect=200, **options):
        return self.request("PATCH", path, body, expect=expect, **options).json()

    def all(self, path):
        """Every page's results."""
        results = []
        while path:
            page = self.get(path)
            results, path = results + page["results"], page["next"]
        return results

    def open(self, game="niugui", names=FOUR, **more):
        """Opens a session, and gives its path."""
        session = self.create("sessions/", {"game": game, "players": [{"name": name} for name in names], **more})
        return f"sessions/{session['id']}/"

    def totals(self, session):
        return {line["name"]: line["total"] for line in self.get(session)["totals"]}

    def standings(self, game="niugui", query=""):
        return {line["name"]: line["total"] for line in self.all(f"standings/?game={game}&{query}")}

    def ids(self):
        return {player["name"]: player["id"] for player in self.all("players/")}


class Member(Api):
    """Has `user`, a `caller` for calling the ledger directly, a token, and a signed-in `browser`."""

    def __init__(self, club, username, role):
        self.user = User.objects.create(username=username)
        self.membership = Membership.objects.create(club=club, user=self.user, role=role)
        self.caller = member_caller(self.user, club.slug)
        super().__init__(issue_token(self.caller, f"{username}'s token", role)[1], club.slug)

    @cached_property
    def browser(self):
        client = Client(headers={"Accept-Language": "en"})
        client.force_login(self.user, "django.contrib.auth.backends.ModelBackend")
        return client


class Cast:
    def __init__(self):
        self.club = found_club("hechi", "河池牌友会", None)
        self.owner = Member(self.club, "owner", Role.OWNER)
        self.nobody = Api()

    @cached_property
    def admin(self):
        return Member(self.club, "admin", Role.ADMIN)

    @cached_property
    def scorer(self):
        return Member(self.club, "scorer", Role.SCORER)

    @cached_property
    def viewer(self):
        return Member(self.club, "viewer", Role.VIEWER)

    @cached_property
    def outsider(self):
        """The owner of the club `other`."""
        return Member(found_club("other", "Another club", None), "outsider", Role.OWNER)
