"""Who holds each seat.

The scorer gets every seat's link, and so could look at any hand. What can't be done is to look unnoticed: using a
link marks its seat for the whole table to see, and claiming a seat swaps its link for a key that the scorer never has.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.clubs import credentials
from ledger.clubs.callers import Caller, system_caller
from ledger.clubs.locking import club_write
from ledger.clubs.merges import Merges
from ledger.clubs.roles import Role
from ledger.clubs.secrets import Secret, digest_of
from ledger.deals.finding import get_deal, players_of, require_running
from ledger.deals.models import Deal, SeatKey
from ledger.events.outbox import announce
from ledger.refusals import Conflict, Forbidden, Missing

PREFIX = "ns_"
KIND = "deal"
# Long enough to replay the round, and to keep the seat after sitting a few out.
GOOD_AFTER_THE_END = timedelta(hours=24)
STATUSES = ("free", "opened", "claimed")


@dataclass(frozen=True, slots=True)
class Holding:
    status: str
    seen_by_another: bool
    """An earlier key to this seat was used, so someone other than its present holder may know the hand."""


def seat_caller(secret: str) -> Caller | None:
    """The caller behind a seat's token, or None if it is unknown, replaced or expired."""
    keys = SeatKey.objects.select_related("deal__session__club").defer("deal__hidden")
    key = _unexpired(keys.filter(digest=digest_of(secret), replaced_at=None)).first()
    if key is None or not credentials.standing(KIND, Deal.objects.filter(pk=key.deal_id)).exists():
        return None
    session = key.deal.session
    return Caller(session.club, Role.VIEWER, f"seat:{key.pk}", session_id=session.pk, deal_id=key.deal_id)


def _unexpired(keys: QuerySet[SeatKey]) -> QuerySet[SeatKey]:
    return keys.filter(Q(deal__ended_at=None) | Q(deal__ended_at__gt=timezone.now() - GOOD_AFTER_THE_END))


def key_of(caller: Caller) -> SeatKey:
    """The caller's seat key. Refuses a caller who isn't a seat, and a key that another has taken over from."""
    if caller.deal_id is None:
        raise Forbidden("seat_only", _("This needs a seat's own token."))
    key = SeatKey.objects.get(pk=caller.actor.removeprefix("seat:"))
    if not key.current:
        raise Forbidden("seat_taken", _("Another device has taken this seat. If that wasn't you, tell the scorer."))
    return key


def seat_of(caller: Caller) -> int | None:
    """The seat whose cards the caller may see. Its key's first use is written down before anything is shown.

    Even a refusal tells something of a hand, so call this before any transaction that a refusal would undo.
    """
    if caller.deal_id is None:
        return None
    key = key_of(caller)
    if key.first_used_at is None:
        with club_write(caller.club.pk):
            # Again, since a claim may have come first.
            if (key := key_of(caller)).first_used_at is None:
                key.first_used_at = timezone.now()
                key.save(update_fields=["first_used_at"])
                _announce(caller, key)
    return key.seat


def holdings_in(deal: Deal) -> dict[int, Holding]:
    """By seat: the status of its current key, and whether an earlier key was used."""
    keys = list(deal.keys.all())
    seen = {key.seat for key in keys if key.first_used_at and not key.current}
    return {key.seat: Holding(_status(key), key.seat in seen) for key in keys if key.current}


def _status(key: SeatKey) -> str:
    return "claimed" if key.claimed else "opened" if key.first_used_at else "free"


def issue_keys(caller: Caller, deal: Deal, playing: Iterable[int], *, keep_seats: bool) -> list[Secret | None]:
    """Makes each playing seat's key, and returns the links by seat: None for one that sits out or is kept."""
    credentials.note_made(caller, KIND, deal.pk, Role.SCORER)
    merges = Merges.of(caller.club.pk)
    kept = _latest_keys(deal, merges) if keep_seats else {}
    links: list[Secret | None] = [None] * len(deal.seats)
    for seat in playing:
        earlier = kept.get(merges.person(deal.seats[seat]))
        if earlier and earlier.claimed:
            _issue(caller, deal, seat, claimed=True, follows=earlier, device=earlier.device)
        else:
            links[seat] = _secret_of(_issue(caller, deal, seat))
    return links


def _latest_keys(deal: Deal, merges: Merges) -> dict[int, SeatKey]:
    """Each person's last key. A phone that has since been handed to someone else keeps only that seat."""
    keys = _unexpired(SeatKey.objects.filter(deal__session=deal.session, spent_at=None, replaced_at=None))
    by_person = {merges.person(key.player_id): key for key in keys.order_by("id")}
    by_device = {key.device: key for key in sorted(by_person.values(), key=lambda key: key.pk)}
    return {person: key for person, key in by_person.items() if not key.device or by_device[key.device] == key}


def _issue(caller: Caller, deal: Deal, seat: int, **fields: object) -> SeatKey:
    secret = Secret(PREFIX)
    made = {"digest": digest_of(secret), "seed": secret.seed, "actor": caller.actor}
    return deal.keys.create(seat=seat, player_id=deal.seats[seat], **made, **fields)


def _secret_of(key: SeatKey) -> Secret:
    """The key's secret, to be handed out. If the installation's key has changed, it takes the earlier one's place."""
    secret = Secret(PREFIX, key.seed)
    if digest_of(secret) != key.digest:
        SeatKey.objects.filter(pk=key.pk).update(digest=digest_of(secret))
    return secret


def claim_seat(caller: Caller, deal_id: int, device: str = "") -> tuple[SeatKey, Secret]:
    """Swaps a link for a key of the caller's own. From then on the link shows nothing.

    Refuses a `device` that holds another seat of this deal, and leaves the link unused. Takes the club's lock.
    """
    with club_write(caller.club.pk):
        deal, link = get_deal(caller, deal_id), key_of(caller)
        if link.claimed:
            return link, _secret_of(link)
        device = device and digest_of(device)
        if device and (held := deal.keys.filter(device=device, spent_at=None, replaced_at=None).first()):
            detail = _("This phone already holds the seat of %(name)s. Each player needs a phone of their own.")
            raise Conflict("one_seat_each", detail % {"name": players_of(deal)[held.seat]})
        link.spent_at = timezone.now()
        link.save(update_fields=["spent_at"])
        key = _issue(caller, deal, link.seat, claimed=True, first_used_at=link.spent_at, device=device)
        _announce(caller, key)
        return key, _secret_of(key)


def kept_seat(caller: Caller) -> SeatKey | None:
    """The seat that is held for this key's holder in a later deal."""
    return key_of(caller).followers.filter(replaced_at=None).first()


def follow_on(caller: Caller, deal_id: int) -> tuple[SeatKey, Secret]:
    """The key and token of the seat kept for the caller in a later deal. Refuses if none was kept."""
    get_deal(caller, deal_id)
    if (key := kept_seat(caller)) is None:
        raise Conflict("no_seat_kept", _("No later round has kept a seat for you. Ask the scorer for a link."))
    return key, _secret_of(key)


def unused_link(caller: Caller, deal_id: int, seat: int) -> tuple[SeatKey, Secret]:
    """A seat's key and link. Refuses once the link has been used, since a second user would leave no mark."""
    key = _current_key(get_deal(caller, deal_id), seat)
    if _status(key) != "free":
        raise Conflict("seat_in_use", _("This seat is in use. A new link would shut its holder out."))
    return key, _secret_of(key)


def replace_link(caller: Caller, deal_id: int, seat: int) -> tuple[SeatKey, Secret]:
    """Makes a seat a new link under the club's lock, and ends the key that it had.

    It is for a phone that has died, or a link in the wrong hands.
    """
    with club_write(caller.club.pk):
        deal = get_deal(caller, deal_id)
        old = _current_key(deal, seat)
        credentials.note_made(caller, KIND, deal.pk, Role.SCORER)
        old.replaced_at = timezone.now()
        old.save(update_fields=["replaced_at"])
        key = _issue(caller, deal, seat)
        _announce(caller, key)
        return key, _secret_of(key)


def _current_key(deal: Deal, seat: int) -> SeatKey:
    require_running(deal)
    for key in deal.keys.filter(spent_at=None, replaced_at=None):
        if key.seat == seat:
            return key
    raise Missing("seat_not_found", _("Nobody plays in seat %(seat)s of this round.") % {"seat": seat})


def _announce(caller: Caller, key: SeatKey) -> None:
    details = {"deal": key.deal_id, "seat": key.seat, "status": _status(key)}
    announce(caller.club.pk, "deal.seat_changed", key.deal.session_id, **details)


def _end_keys(deals: QuerySet[Deal]) -> None:
    """Ends the deals' keys. One that is still being played gets new links, for the scorer to hand out."""
    keys = _unexpired(SeatKey.objects.filter(deal__in=deals, replaced_at=None))
    held = list(keys.filter(deal__ended_at=None, spent_at=None).select_related("deal__session__club"))
    keys.update(replaced_at=timezone.now())
    for key in held:
        system = system_caller(key.deal.session.club)
        _announce(system, _issue(system, key.deal, key.seat))


credentials.KINDS[KIND] = credentials.CredentialKind(
    rows=lambda club: Deal.objects.filter(session__club=club), stop=_end_keys, shown_again=True
)
