"""Makes, uses, narrows, revokes and outlives every kind of credential in random order, against a plain model.

NIUTALLY_TEST_CREDENTIAL_RUNS=300 makes it a long search.
"""

import os
from contextlib import ExitStack
from datetime import timedelta

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tests.access.group import HOUR, NIGHT_LINKS, Group, undone
from tests.access.model import ADMIN, NOTHING, OWNER, ROLES, SCORER, VIEWER

RUNS = int(os.environ.get("NIUTALLY_TEST_CREDENTIAL_RUNS", "10"))
BEARERS = ("device", "club token", "token")
ONE_TIME = ("invitation", "way back", "password link")
# Its own generator: Hypothesis favours the first of a list, and here that would be the same few credentials.
chance = st.randoms(use_true_random=True)


class Credentials(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        self.stack.enter_context(undone())
        self.group = Group()
        self.stack.callback(self.group.close)
        self.model, self.seen, self.steps = self.group.model, {}, 0

    def teardown(self):
        self.stack.close()

    def pick(self, chance, *kinds, power=NOTHING):
        """Usually one that works and has that power, so that runs go deep. Now and then any."""
        every = [each for each in self.model.of_kind(*kinds) if each is not self.group.root]
        able = [each for each in every if self.model.works(each) and self.model.power(each) >= power]
        return chance.choice(able if able and chance.random() < 0.85 else every) if every else None

    def admin(self, chance):
        bearer = self.pick(chance, *BEARERS, power=ADMIN)
        return bearer if self.model.power(bearer) >= ADMIN or chance.random() < 0.7 else self.group.root

    def signed_in(self, chance):
        return chance.choice([None, *self.model.of_kind("device", state="live")])

    @rule(chance=chance)
    def make_token(self, chance):
        self.group.make_token(
            self.admin(chance), chance.choice([VIEWER, SCORER, ADMIN, ADMIN, OWNER]), chance.choice([None, HOUR])
        )

    @rule(chance=chance)
    def narrow(self, chance):
        self.group.narrow(
            self.pick(chance, "device", "club token"), chance.choice([VIEWER, SCORER, ADMIN, ADMIN, OWNER])
        )

    @rule(chance=chance)
    def invite(self, chance):
        self.group.invite(self.admin(chance), chance.randint(VIEWER, OWNER))

    @rule(chance=chance)
    def make_password_link(self, chance):
        self.group.make_password_link(self.admin(chance), chance.choice(self.model.accounts))

    @rule(chance=chance)
    def make_way_back(self, chance):
        self.group.make_way_back(self.admin(chance), chance.choice(self.model.accounts))

    @rule(chance=chance)
    def make_join_link(self, chance):
        self.group.make_join_link(self.admin(chance), chance.randint(VIEWER, SCORER))

    @rule(chance=chance)
    def share_table(self, chance):
        link = self.group.share_table(self.pick(chance, *BEARERS, "link"), chance.randint(VIEWER, SCORER))
        if link and chance.random() < 0.5:
            self.group.share_table(link, VIEWER)

    @rule(chance=chance)
    def deal(self, chance):
        self.group.deal(self.pick(chance, *BEARERS, power=SCORER))

    @rule(chance=chance)
    def make_outlet(self, chance):
        self.group.make_outlet(self.admin(chance), chance.choice(["webhook", "publiclink"]))

    @rule(chance=chance)
    def make_night_links(self, chance):
        for kind in chance.sample(list(NIGHT_LINKS), 2):
            self.group.make_night_link(self.admin(chance), kind)

    @rule(chance=chance)
    def make_code(self, chance):
        kind = chance.choice(["device code", "recovery code"])
        code = self.group.make_code(self.pick(chance, "device", "club token"), kind, chance.random() < 0.7)
        if code and chance.random() < 0.5:
            self.group.use_code(code)

    @rule(chance=chance)
    def join(self, chance):
        self.group.join(self.pick(chance, "joinlink"), self.signed_in(chance))

    @rule(chance=chance)
    def use_code(self, chance):
        if code := self.pick(chance, "device code", "recovery code"):
            self.group.use_code(code)

    @rule(chance=chance)
    def scan(self, chance):
        if code := self.pick(chance, "tablecodes"):
            self.group.scan(code)

    @rule(chance=chance)
    def open_link(self, chance):
        if link := self.pick(chance, *ONE_TIME):
            self.group.open_link(link, chance.choice([None, self.signed_in(chance)]))

    @rule(chance=chance)
    def new_phone(self, chance):
        self.group.new_phone(self.pick(chance, "joinlink"), chance.choice(self.model.accounts), self.admin(chance))

    @rule(chance=chance)
    def change_password(self, chance):
        if device := self.signed_in(chance):
            self.group.change_password(device)

    @rule(chance=chance)
    def change_role(self, chance):
        bearer = chance.choice([self.admin(chance), self.group.root])
        self.group.set_role(bearer, chance.choice(self.model.accounts), chance.randint(VIEWER, OWNER))

    @rule(chance=chance)
    def remove(self, chance):
        if chance.random() < 0.3:
            self.group.leave(self.pick(chance, *BEARERS))
        else:
            self.group.set_role(self.admin(chance), chance.choice(self.model.accounts), NOTHING)

    @rule(chance=chance)
    def revoke(self, chance):
        if it := self.pick(chance, "token", "link", *ONE_TIME):
            self.group.revoke(self.admin(chance), it)

    @rule(chance=chance)
    def sign_out(self, chance):
        device = self.pick(chance, "device", "club token")
        own = [each for each in self.model.of_kind("device", "club token") if each.account is device.account]
        self.group.sign_out(chance.choice([*own, self.pick(chance, *BEARERS)]), device)

    @rule(chance=chance)
    def lose_a_phone(self, chance):
        """Its owner has another, and signs it out from there."""
        if (lost := self.signed_in(chance)) and (
            other := self.group.use_code(self.group.make_code(lost, "device code"))
        ):
            self.group.sign_out(other, lost)

    @rule(chance=chance)
    def settle(self, chance):
        if paused := [each for each in self.model.credentials if each.state == "paused"]:
            self.group.settle(self.admin(chance), chance.choice(paused), chance.random() < 0.7)

    @rule(chance=chance)
    def wait(self, chance):
        self.group.wait(chance.choice([timedelta(minutes=11), 2 * HOUR, 25 * HOUR, timedelta(days=8)]))

    @invariant()
    def each_does_just_what_the_model_allows(self):
        """Those that the model has changed are tried after each step, and all of them after every tenth."""
        now = {each: (self.model.works(each), each.account and each.account.role) for each in self.model.credentials}
        self.group.check([each for each in now if now[each] != self.seen.get(each) or self.steps % 10 == 0])
        self.seen, self.steps = now, self.steps + 1


@pytest.mark.slow
def test_each_credential_does_just_what_the_model_allows(db):
    seeded = settings(
        max_examples=RUNS,
        stateful_step_count=40,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Credentials, settings=seeded)


@pytest.fixture
def group(db):
    made = Group()
    try:
        yield made
        made.check()
    finally:
        made.close()


def test_a_demoted_scorer_who_opens_the_join_link_stays_a_viewer(group):
    group.set_role(group.owner, group.scorer.account, VIEWER)
    group.join(group.model.current("joinlink"), group.scorer)

    assert [each["role"] for each in group.operator.all("members/")][-1] == ROLES[VIEWER]


def test_a_removed_admins_codes_are_paused_and_the_links_that_they_gave_end(group):
    group.make_night_link(group.admin, "tablecodes")
    watching = group.share_table(group.scan(group.model.current("tablecodes")), VIEWER)
    group.set_role(group.owner, group.admin.account, NOTHING)

    assert watching.state == "ended"
    assert {each["kind"] for each in group.operator.all("paused/")} == {"tablecodes", "boardlink"}


def test_what_a_token_makes_expires_with_it(group):
    token = group.make_token(group.owner, OWNER, HOUR)
    made = [group.make_token(token, ADMIN), group.share_table(token, SCORER), group.make_join_link(token, SCORER)]
    group.make_outlet(token, "webhook")
    group.make_outlet(token, "publiclink")
    group.make_password_link(token, group.owner.account)
    group.wait(2 * HOUR)

    assert [each.state for each in made] == ["ended", "ended", "paused"]


def test_a_lost_phones_recovery_code_and_token_end_with_it(group):
    other = group.use_code(group.make_code(group.owner, "device code"))
    made = [group.make_code(group.owner, "recovery code"), group.make_token(group.owner, OWNER)]
    group.sign_out(other, group.owner)

    assert [each.state for each in made] == ["ended", "ended"]
