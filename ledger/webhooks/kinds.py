"""The kinds of event that a webhook can ask for, each with its label."""

from ledger.events.kinds import EVENT_KINDS

TEST_KIND = "webhook.test"
KINDS = {kind: each.label for kind, each in EVENT_KINDS.items() if each.label is not None}
