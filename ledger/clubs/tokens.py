"""API tokens, each for one club in one role."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.clubs import credentials
from ledger.clubs.callers import TOKEN, Caller
from ledger.clubs.locking import club_write
from ledger.clubs.models import ApiToken, Club
from ledger.clubs.names import clean_text
from ledger.clubs.roles import Role
from ledger.clubs.secrets import Secret, digest_of
from ledger.db import rows
from ledger.db.waiting import if_convenient
from ledger.refusals import Invalid, Missing

PREFIX = "nt_"
# Any finer, and every read would be a write.
LAST_USE_PRECISION = timedelta(minutes=1)


def issue_token(caller: Caller, name: str, role: str, expires_at: datetime | None = None) -> tuple[ApiToken, Secret]:
    """Makes an API token under the club's lock, and returns it with its secret.

    It expires no later than the caller's own. Refuses a role above the caller's, and an expiry that is past.
    """
    caller.require(role)
    if expires_at and expires_at <= timezone.now():
        raise Invalid("already_expired", _("The expiry is in the past."), at=["expires_at"])
    secret = Secret(PREFIX)
    with club_write(caller.club.pk):
        token = ApiToken.objects.create(
            club=caller.club,
            name=clean_text(name, "name"),
            role=role,
            digest=digest_of(secret),
            user_id=caller.user_id,
            expires_at=credentials.expiry_for(caller, expires_at),
        )
        credentials.note_made(caller, TOKEN, token.pk, role, expires_at)
    return token, secret


def revoke_token(caller: Caller, token_id: int) -> ApiToken:
    """Ends an API token, and all that it made, under the club's lock. Refuses an unknown id, and a higher role."""
    with club_write(caller.club.pk):
        token = ApiToken.objects.filter(club=caller.club, pk=token_id).first()
        if token is None:
            raise Missing("token_not_found", _("This club has no token %(id)s.") % {"id": token_id})
        caller.require(token.role)
        token.revoked_at = token.revoked_at or timezone.now()
        token.save(update_fields=["revoked_at"])
        credentials.forget(caller.club, TOKEN, [token.pk])
        return token


def token_caller(secret: str) -> Caller | None:
    """The caller behind an API token, or None if it is unknown, revoked or expired. Notes its use."""
    now = timezone.now()
    token = next(iter(rows.find(ApiToken, digest=digest_of(secret))), None)
    if token is None or token.revoked_at or (token.expires_at and token.expires_at <= now):
        return None
    if token.last_used_at is None or now - token.last_used_at > LAST_USE_PRECISION:
        if_convenient(lambda: ApiToken.objects.filter(pk=token.pk).update(last_used_at=now))
    [club] = rows.find(Club, id=token.club_id)
    return Caller(club, Role(token.role), f"token:{token.pk}", token.user_id, credential=f"{TOKEN}:{token.pk}")


def _revoke(tokens: QuerySet[ApiToken]) -> None:
    now = timezone.now()
    tokens.filter(revoked_at=None).exclude(expires_at__lte=now).update(revoked_at=now)


credentials.KINDS[TOKEN] = credentials.CredentialKind(rows=lambda club: club.tokens.all(), stop=_revoke)
