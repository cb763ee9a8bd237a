"""The yardstick: a round written as the DRF tutorial would, row by row, into the same tables on the same server.

It takes no idempotency key, stores no answer and has no rate limit.
"""

import secrets

from django.db import transaction
from django.db.models import F
from django.shortcuts import get_object_or_404
from django.utils import timezone
from rest_framework import routers, serializers, viewsets

from config.urls import urlpatterns as niutally_patterns
from games import GAMES
from games.contract import Table
from ledger.api.authentication import BearerAuthentication
from ledger.events.models import Event
from ledger.journal.models import Account, DailyTotal, Entry, Transaction
from ledger.play.models import Round, Session, SessionTotal


class RoundSerializer(serializers.ModelSerializer):
    class Meta:
        model = Round
        fields = ["number", "entered", "seats", "scores", "outcome", "played_at", "day"]
        read_only_fields = ["number", "seats", "scores", "outcome", "played_at", "day"]


def add_to(model, score, defaults, **key):
    if not model.objects.filter(**key).update(total=F("total") + score, rounds=F("rounds") + 1):
        model.objects.create(**key, total=score, rounds=1, **defaults)


class RoundViewSet(viewsets.ModelViewSet):
    queryset = Round.objects.all()
    serializer_class = RoundSerializer
    authentication_classes = [BearerAuthentication]

    @transaction.atomic
    def perform_create(self, serializer):
        club, actor = self.request.auth.club, self.request.auth.actor
        session = get_object_or_404(Session.objects.select_for_update(), club=club, pk=self.kwargs["session"])
        game, number, day = GAMES[session.game], session.next_round, club.today()
        settled = game.settle(serializer.validated_data["entered"], session.rules, Table(seats=4), secrets.choice)
        reference = {"session": session.pk, "round": number}
        posted = Transaction.objects.create(
            club=club, game=game.key, kind="round", day=day, entry_count=4, reference=reference, actor=actor
        )
        for seat, (player, score) in enumerate(zip(session.seats, settled.scores, strict=True)):
            account, _made = Account.objects.get_or_create(club=club, game=game.key, player_id=player)
            Entry.objects.create(transaction=posted, position=seat, account=account, amount=score)
            add_to(DailyTotal, score, {}, account=account, day=day)
            add_to(SessionTotal, score, {"topped_up": 0}, session=session, player_id=player)
        serializer.save(
            session=session,
            number=number,
            position=number,
            seats=session.seats,
            rules=session.rules,
            table={},
            rules_version=game.version,
            scores=settled.scores,
            outcome=settled.outcome,
            facts=settled.facts,
            next_due=0,
            played_at=timezone.now(),
            day=day,
            transaction=posted,
            actor=actor,
        )
        session.next_round += 1
        session.save()
        Event.objects.create(club=club, kind="round.recorded", session_id=session.pk, data={"scores": settled.scores})


router = routers.SimpleRouter()
router.register(r"textbook/(?P<session>\d+)/rounds", RoundViewSet)
urlpatterns = [*router.urls, *niutally_patterns]
