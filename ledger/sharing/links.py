"""Table links: a session has at most one live link for scoring, and one for watching."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.clubs import credentials
from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.models import Club
from ledger.clubs.roles import Role
from ledger.clubs.secrets import Secret, digest_of
from ledger.play.sessions import get_session, require_open
from ledger.refusals import Conflict, Missing
from ledger.sharing.models import TableLink

PREFIX = "nl_"
KIND = "link"


def working_links() -> QuerySet[TableLink]:
    return credentials.standing(KIND, TableLink.objects.filter(revoked_at=None))


def share_session(caller: Caller, session_id: int, role: str) -> tuple[TableLink, bool]:
    """The session's live link for that role, made under the club's lock if need be, and whether it is new.

    Refuses a scoring link for a closed session.
    """
    with club_write(caller.club.pk):
        session = get_session(caller, session_id)
        if role == Role.SCORER:
            require_open(session)
        if (link := working_links().filter(session=session, role=role).first()) and _can_be_shown(link):
            return link, False
        end_table_links(caller.club, session.links.filter(role=role))
        secret, maker = Secret(PREFIX), credentials.member_behind(caller)
        made = session.links.create(role=role, seed=secret.seed, digest=digest_of(secret), user_id=maker)
        credentials.note_made(caller, KIND, made.pk, Role.SCORER)
        return made, True


def get_link(caller: Caller, session_id: int, link_id: int) -> TableLink:
    if link := get_session(caller, session_id).links.filter(pk=link_id).first():
        return link
    raise Missing("link_not_found", _("This session has no link %(id)s.") % {"id": link_id})


def get_working_link(caller: Caller, session_id: int, link_id: int) -> TableLink:
    """One of a session's links. Refuses an unknown id, and a link that no longer works or can't be shown."""
    link = get_link(caller, session_id, link_id)
    if not (working_links().filter(pk=link.pk).exists() and _can_be_shown(link)):
        raise Conflict("link_revoked", _("This link has been revoked. Make a new one."))
    return link


def revoke_link(caller: Caller, session_id: int, link_id: int) -> TableLink:
    """Ends a table link, and any that it made, under the club's lock. Refuses an unknown id. It may be done twice."""
    with club_write(caller.club.pk):
        credentials.end(caller.club, KIND, [get_link(caller, session_id, link_id).pk])
        return get_link(caller, session_id, link_id)


def end_table_links(club: Club, links: QuerySet[TableLink]) -> None:
    """Ends those of the links that are live, and what they made. Call it under the club's lock."""
    if live := list(links.filter(revoked_at=None).values_list("pk", flat=True)):
        credentials.end(club, KIND, live)


def secret_of(link: TableLink) -> Secret:
    return Secret(PREFIX, link.seed)


def url_of(link: TableLink, page: str) -> Secret:
    """The link's URL. The secret follows a #, which browsers don't send, so it is in no server's or proxy's log."""
    return Secret(f"{page}#{PREFIX}", link.seed)


def link_caller(secret: str) -> Caller | None:
    """The caller behind a table link, good for its session alone. None if the link doesn't work."""
    link = working_links().select_related("session__club").filter(digest=digest_of(secret)).first()
    if link is None:
        return None
    name = f"{KIND}:{link.pk}"
    return Caller(link.session.club, Role(link.role), name, session_id=link.session_id, credential=name)


def _can_be_shown(link: TableLink) -> bool:
    """Whether the link's secret can be made again, which it can't after the installation's key has changed."""
    return digest_of(secret_of(link)) == link.digest


credentials.KINDS[KIND] = credentials.CredentialKind(
    rows=lambda club: TableLink.objects.filter(session__club=club),
    stop=lambda links: links.filter(revoked_at=None).update(revoked_at=timezone.now()),
    shown_again=True,
)
