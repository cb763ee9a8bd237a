"""A group in which each step is taken twice, over HTTP and in the model, and the two must agree."""

from contextlib import contextmanager
from datetime import timedelta
from itertools import count
from secrets import token_hex
from unittest.mock import patch

from django.db import transaction
from django.test import Client
from django.utils import timezone

from ledger.clubs.callers import system_caller
from ledger.clubs.credentials import end_lapsed
from ledger.clubs.tokens import issue_token
from tests.access.model import ADMIN, NOTHING, OWNER, ROLES, SCORER, VIEWER, Account, Model
from tests.cast import BLACK_SWEEP, FOUR, Api, Cast
from tests.ledger.nights.room import named

V1 = "/api/v1/"
HOUR = timedelta(hours=1)
NIGHT_LINKS = {"tablecodes": "tables", "boardlink": "board", "signuplink": "signup", "resultslink": "results"}


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def opens(secret, path, method="GET", body=None):
    return Api(secret).request(method, path, body).status_code < 300


def page_opens(path):
    return Client().get(path).status_code == 200


def browser_of(device):
    browser = Client()
    if device:
        browser.cookies["device"] = device.secret
    return browser


def after_the_hash(url):
    return url.partition("#")[2]


class Group:
    """It has a table, a night, and an owner, an admin and a scorer. One more owner stays out of it."""

    def __init__(self):
        self.model, self.numbers, real_now = Model(), count(1), timezone.now
        self.clock = patch.object(timezone, "now", lambda: real_now() + timedelta(seconds=self.model.now))
        self.clock.start()
        self.operator = Api(issue_token(system_caller(Cast().club), "operator", "owner")[1])
        self.root = self.model.add("token", self.operator.token, role=OWNER)
        self.table, self.night = self.operator.open(), None
        self.absent = self.operator.create("players/", {"name": "absent"})["id"]
        self.member_ids, self.player_ids = {}, {}
        link = self.make_join_link(self.root, SCORER)
        self.owner, self.admin, self.scorer = (self.join(link) for _ in range(3))
        self.set_role(self.root, self.owner.account, OWNER)
        self.set_role(self.root, self.admin.account, ADMIN)

    def close(self):
        self.clock.stop()

    def ask(self, bearer, allowed, path, body=None, method="POST"):
        """Sends a request, which must succeed just if the model allows it. Gives the answer, or None."""
        answer = Api(bearer and bearer.secret).request(method, path, body)
        assert answer.status_code < 500 and (answer.status_code < 300) == bool(allowed), (path, bearer, answer.json())
        return answer.json() if allowed else None

    def may(self, bearer, *roles):
        return self.model.power(bearer) >= max(roles)

    def is_signed_in(self, bearer):
        return bearer.kind == "device" and self.model.works(bearer)

    def path_of(self, account):
        return f"members/{self.member_ids[account]}/"

    def _new_device(self, secret, account=None):
        if account is None:
            self.model.accounts.append(account := Account(f"user{next(self.numbers)}"))
        own = [each["id"] for each in Api(secret).all(V1 + "account/devices/") if each["current"]]
        return self.model.add("device", secret, account=account, id=own[0])

    def _admitted(self, device, role):
        """Notes a membership. A new member claims a player, unless they came with one."""
        account, own = device.account, Api(device.secret)
        if account.role == NOTHING:
            self.member_ids[account] = max(each["id"] for each in self.operator.all("members/"))
            player = own.get("claims/")["mine"]
            if player is None:
                player = self.operator.create("players/", {"name": f"p{next(self.numbers)}"})["id"]
                own.post(f"players/{player}/claim/")
            self.player_ids[account] = player
        account.role = max(account.role, role)
        return device

    # Making

    def make_token(self, bearer, role, lasts=None):
        body = {"name": "app", "role": ROLES[role], "expires_at": lasts and (timezone.now() + lasts).isoformat()}
        if made := self.ask(bearer, self.may(bearer, ADMIN, role), "tokens/", body):
            return self.model.add("token", made["token"], bearer, lasts, role=role, needs=role, id=made["id"])
        return None

    def narrow(self, bearer, role):
        allowed = self.is_signed_in(bearer) and self.may(bearer, role)
        if made := self.ask(bearer, allowed, V1 + "account/tokens/", {"club": "hechi", "role": ROLES[role]}):
            self.model.add("club token", made["token"], bearer, role=role, needs=VIEWER, id=made["id"])

    def _one_time(self, kind, made, bearer, role, about=None):
        needs = max(ADMIN, role)
        return made and self.model.add(kind, made["secret"], bearer, role=role, needs=needs, about=about, id=made["id"])

    def invite(self, bearer, role):
        made = self.ask(bearer, self.may(bearer, ADMIN, role), "invitations/", {"role": ROLES[role]})
        self._one_time("invitation", made, bearer, role)

    def _may_help(self, bearer, account):
        return account.role and self.may(bearer, ADMIN, account.role) and bearer.account is not account

    def make_password_link(self, bearer, account):
        made = self.ask(bearer, self._may_help(bearer, account), self.path_of(account) + "password-link/")
        self._one_time("password link", made, bearer, self.model.power(bearer), account)

    def make_way_back(self, bearer, account):
        if made := self.ask(bearer, self._may_help(bearer, account), self.path_of(account) + "way-back/"):
            self._letting_back(bearer, account)
            self._one_time("way back", made, bearer, account.role, account)

    def _letting_back(self, bearer, account):
        self.model.end(self.model.current("way back", about=account))
        self._renewed(bearer, account)

    def _renewed(self, bearer=None, going=None):
        if old := self.model.current("joinlink"):
            new = self.model.add("joinlink", "")
            vars(new).update(vars(old), secret=self.operator.get("join-link/")["secret"])
            old.state = "ended"
            if going and new.account is going and new.state == "live":
                self.model.take_over(new, bearer)

    def make_join_link(self, bearer, role):
        if made := self.ask(bearer, self.may(bearer, ADMIN), "join-link/", {"role": ROLES[role]}):
            self.model.end(self.model.current("joinlink"))
            return self.model.add("joinlink", made["secret"], bearer, role=role, needs=ADMIN)
        return None

    def share_table(self, bearer, role):
        by_link = bearer.kind == "link" and self.model.works(bearer) and bearer.role == SCORER
        table = bearer.about if by_link else self.table
        made = self.ask(bearer, by_link or self.may(bearer, SCORER), f"{table}links/", {"role": ROLES[role]})
        return made and self._table_link(made["token"], bearer, role, table)

    def _table_link(self, secret, maker, role, table):
        if live := self.model.current("link", role=role, about=table):
            assert secret == live.secret
            return live
        link_id = max(each["id"] for each in self.operator.all(f"{table}links/"))
        return self.model.add("link", secret, maker, role=role, needs=SCORER, about=table, id=link_id)

    def deal(self, bearer):
        if made := self.ask(bearer, self.may(bearer, SCORER), f"{self.operator.open()}deals/"):
            path = f"deals/{made['id']}/"
            claimed = Api(made["tokens"][1]).request("POST", f"{path}claim/").json()["token"]
            for secret in (made["tokens"][0], claimed):
                self.model.add("seat", secret, bearer, needs=SCORER, about=path)

    def make_outlet(self, bearer, kind):
        path, body = ("webhooks/", {"url": "https://bot.test/"}) if kind == "webhook" else ("standings/link/", None)
        if self.model.current("webhook") and kind == "webhook":
            return
        if made := self.ask(bearer, self.may(bearer, ADMIN), path, body):
            self.model.end(self.model.current(kind))
            self.model.add(kind, made["url"], bearer, needs=ADMIN, id=made.get("id"))

    def make_night_link(self, bearer, kind):
        """The first of these opens the night, with its board's link and its codes."""
        if self.night:
            if self.ask(bearer, self.may(bearer, ADMIN), f"{self.night}links/{NIGHT_LINKS[kind]}/renew/"):
                self._night_link(bearer, kind)
        elif made := self.ask(bearer, self.may(bearer, ADMIN), "nights/", {"game": "niugui", "players": named(4)}):
            self.night = f"nights/{made['id']}/"
            self.operator.post(f"{self.night}seatings/1/start/")
            self._night_link(bearer, "boardlink")
            self._night_link(bearer, "tablecodes")

    def _night_link(self, bearer, kind):
        url = self.operator.get(f"{self.night}links/")[NIGHT_LINKS[kind]]
        secret = url if kind == "resultslink" else after_the_hash(url[0]["url"] if kind == "tablecodes" else url)
        self.model.end(self.model.current(kind))
        self.model.add(kind, secret, bearer, needs=ADMIN)

    def make_code(self, bearer, kind, knows_password=True):
        allowed, body = self.is_signed_in(bearer), None
        if kind == "recovery code" and allowed and bearer.account.password:
            allowed, body = knows_password, {"password": bearer.account.password} if knows_password else None
        if made := self.ask(bearer, allowed, f"{V1}account/{kind.replace(' ', '-')}/", body):
            earlier = {"maker": bearer} if kind == "device code" else {"account": bearer.account}
            self.model.end(self.model.current(kind, **earlier))
            return self.model.add(kind, made["code"], bearer)
        return None

    # Using

    def join(self, link, device=None):
        if device:
            if self.ask(device, self.model.works(link), V1 + "join/", {"secret": link.secret}):
                return self._admitted(device, device.account.role or link.role)
        elif made := self.ask(None, self.model.works(link), V1 + "users/", {"name": "new", "join": link.secret}):
            return self._admitted(self._new_device(made["token"]), link.role)
        return None

    def use_code(self, code):
        if made := self.ask(None, self.model.works(code), V1 + "signin/code/", {"code": code.secret}):
            device = self._new_device(made["token"], code.account)
            if code.kind == "device code":
                self.model.end(code)
            code.maker = code.maker or device
            return device
        return None

    def scan(self, code):
        if made := self.ask(code, self.model.works(code), V1 + "night-table/"):
            return self._table_link(made["token"], code, SCORER, f"sessions/{made['session']}/")
        return None

    def _new_password(self, account):
        password = f"one deck of {next(self.numbers)}"
        return password, {"username": account.name, "password": password, "password_again": password}

    def open_link(self, link, device=None):
        """Uses a one-time link in a browser that is signed in as `device`, or in a new one."""
        allowed, account = self.model.works(link), link.about
        if link.kind == "way back" and device:
            allowed &= device.account is not link.account and (device.account is account or not device.account.role)
        elif link.kind == "password link":
            device = None
        elif link.kind == "invitation":
            account = Account(f"user{next(self.numbers)}")
        browser, (password, form) = browser_of(device), self._new_password(account)
        answer = browser.post(f"/link/{link.secret}/", {"join": ""} if device else form)
        # Whoever used it is sent on again, and `check` shows that they gain nothing by that.
        assert (answer.status_code == 302) == allowed or (device and link.state == "ended"), (link, device)
        if not allowed:
            return
        self.model.end(link)
        secret = browser.cookies["device"].value
        if link.kind == "password link":
            self.model.replace_password(account, password)
            self._new_device(secret, account)
            for each in self.model.of_kind("password link"):
                self.model.end(each if each.about is account else None)
        elif link.kind == "way back":
            self._hand_over(account, device or self._new_device(secret))
        elif device:
            self._admitted(device, link.role)
        else:
            account.password = password
            self.model.accounts.append(account)
            self._admitted(self._new_device(secret, account), link.role)

    def _hand_over(self, lost, device):
        if device.account is not lost:
            role = lost.role
            self._admitted(device, role)
            assert self.player_ids[device.account] == self.player_ids[lost]
            self.model.set_role(lost, NOTHING)
            if role >= ADMIN:
                self._renewed()

    def new_phone(self, link, account, bearer):
        """A phone says that it is this account's, and the bearer tries to let it in."""
        key = {"key": token_hex(16)}
        asking = {**key, "secret": link.secret, "player": self.player_ids[account]}
        holders = (each for each in self.model.accounts if each.role and self.player_ids[each] == asking["player"])
        account = next(holders, account)
        if not self.ask(None, self.model.works(link) and account.role, V1 + "join/new-phone/", asking):
            return
        waiting = f"new-phones/{self.operator.all('new-phones/')[-1]['id']}/"
        approved = self.ask(bearer, self._may_help(bearer, account), f"{waiting}approve/")
        if approved:
            self._letting_back(bearer, account)
        token = self.ask(None, True, V1 + "join/new-phone/check/", key)["token"]
        assert bool(token) == bool(approved)
        if token:
            self._hand_over(account, self._new_device(token))

    def change_password(self, device):
        account = device.account
        password, form = self._new_password(account)
        form |= {"old_password": account.password, "new_password1": password, "new_password2": password}
        assert not browser_of(device).post("/password/", form).context.get("form")
        if account.password:
            self.model.replace_password(account, password, on=device)
        account.password = password

    # Ending

    def set_role(self, bearer, account, role):
        allowed = account.role and self.may(bearer, ADMIN, role, account.role)
        if role == NOTHING:
            if self.ask(bearer, allowed, self.path_of(account), method="DELETE"):
                self._renewed(bearer, account)
                self.model.set_role(account, NOTHING)
        elif self.ask(bearer, allowed, self.path_of(account), {"role": ROLES[role]}, "PATCH"):
            self.model.set_role(account, role)

    def leave(self, bearer):
        if self.ask(bearer, self.is_signed_in(bearer) and bearer.account.role, "leave/"):
            self.model.set_role(bearer.account, NOTHING)

    def revoke(self, bearer, it):
        if it.kind == "link":
            path, allowed = f"{it.about}links/{it.id}/revoke/", self.may(bearer, SCORER)
        else:
            path = f"tokens/{it.id}/revoke/" if it.kind == "token" else f"invitations/{it.id}/cancel/"
            allowed = self.may(bearer, ADMIN, it.role)
        if self.ask(bearer, allowed, path):
            self.model.end(it)

    def sign_out(self, bearer, device):
        if bearer is device:
            done = self.ask(bearer, self.model.works(bearer), V1 + "signout/")
        else:
            allowed = self.is_signed_in(bearer) and device.account is bearer.account and self.model.works(device)
            done = self.ask(bearer, allowed, f"{V1}account/devices/{device.id}/", method="DELETE")
        if done:
            self.model.sign_out(device, lost=bearer is not device)

    def settle(self, bearer, paused, keep):
        [waiting] = [each["id"] for each in self.operator.all("paused/") if each["kind"] == paused.kind]
        if not self.ask(bearer, self.may(bearer, ADMIN), f"paused/{waiting}/{'keep' if keep else 'drop'}/"):
            return
        if keep:
            self.model.take_over(paused, bearer)
        elif paused.kind == "tablecodes":
            self._night_link(bearer, paused.kind)
        else:
            self.model.end(paused)

    def wait(self, time):
        self.model.now += time.total_seconds()
        # All but a webhook must be refused at once, before any background work.
        for each in self.model.credentials:
            if each.state == "live" and each.expires <= self.model.now and each.kind != "webhook":
                self.check_one(each)
        end_lapsed()
        self.model.stop_the_expired()

    # Checking

    def check(self, credentials=None):
        for each in self.model.credentials if credentials is None else credentials:
            self.check_one(each)
        roles = {self.member_ids[each]: ROLES[each.role] for each in self.model.accounts if each.role}
        assert {each["id"]: each["role"] for each in self.operator.all("members/")[1:]} == roles
        paused = sorted(each.kind for each in self.model.credentials if each.state == "paused")
        assert sorted(each["kind"] for each in self.operator.all("paused/")) == paused

    def check_one(self, it):
        with undone():
            assert self._opens(it) == self.model.works(it), it
            if not self.model.works(it):
                return
            if it.kind in ("device", "club token", "token"):
                self._check_reach(it)
            elif it.kind == "link":
                self._check_table_link(it)
            elif it.kind in ("signuplink", "tablecodes"):
                self._check_board_token(it)
            if it.kind in ("link", "seat", "joinlink", "tablecodes", "boardlink", "signuplink"):
                assert not opens(it.secret, "players/"), it

    def _opens(self, it):
        match it.kind:
            case "device" | "club token" | "token":
                return opens(it.secret, V1 + "me/")
            case "link" | "seat":
                return opens(it.secret, it.about)
            case "device code" | "recovery code":
                return opens(None, V1 + "signin/code/", "POST", {"code": it.secret})
            case "joinlink":
                return opens(None, V1 + "join/preview/", "POST", {"secret": it.secret})
            case "tablecodes" | "boardlink" | "signuplink":
                return opens(it.secret, f"{V1}night-{NIGHT_LINKS[it.kind].removesuffix('s')}/")
            case "resultslink" | "publiclink":
                return page_opens(it.secret)
            case "webhook":
                return self.operator.request("GET", f"webhooks/{it.id}/").json().get("active", False)
        return page_opens(f"/link/{it.secret}/")

    def _check_reach(self, bearer):
        power, own = self.model.power(bearer), bearer.kind == "device"
        assert opens(bearer.secret, "claims/") == (power >= VIEWER), bearer
        assert opens(bearer.secret, f"{self.table}links/") == (power >= SCORER), bearer
        assert opens(bearer.secret, "invitations/", "POST", {"role": ROLES[max(power, VIEWER)]}) == (power >= ADMIN)
        assert power == OWNER or not opens(bearer.secret, "invitations/", "POST", {"role": ROLES[power + 1]}), bearer
        assert opens(bearer.secret, V1 + "account/") == own, bearer
        assert opens(bearer.secret, f"players/{self.absent}/claim/", "POST") == (own and power >= VIEWER), bearer
        assert own or browser_of(bearer).get(V1 + "account/").status_code == 401, bearer

    def _check_table_link(self, link):
        secret, table, scores = link.secret, link.about, link.role == SCORER
        seated = [{"id": each} for each in self.operator.get(table)["players"]]
        last_year = {**BLACK_SWEEP, "played_at": (timezone.now() - timedelta(days=365)).isoformat()}
        assert not opens(secret, table, "PATCH", {"players": [*seated[:3], {"id": self.absent}]}), link
        assert not opens(secret, f"{table}rounds/", "POST", last_year), link
        assert opens(secret, f"{table}rounds/", "POST", BLACK_SWEEP) == scores, link
        assert opens(secret, table, "PATCH", {"players": [*seated[:3], {"name": "absent"}]}) == scores, link
        assert not opens(secret, f"{table}adjustments/", "POST", {"player": self.absent, "amount": -5, "reason": "x"})
        assert not opens(secret, self.operator.open(names=FOUR)), link

    def _check_board_token(self, link):
        board, order = self.model.current("boardlink"), self.model.credentials.index
        given = Api(link.secret).get(f"{V1}night-{NIGHT_LINKS[link.kind].removesuffix('s')}/")["board_token"]
        assert given == (board.secret if board and order(board) < order(link) else None), link
