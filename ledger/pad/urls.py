from django.contrib.auth.decorators import login_required
from django.urls import path
from django.views.generic import RedirectView
from django.views.i18n import set_language

from ledger.pad import nights, offline, views, words
from ledger.pad.public_standings import public_player, public_standings

app_name = "pad"

urlpatterns = [
    path("", views.shell, {"page": "home"}, name="home"),
    path("ranking/", views.shell, {"page": "ranking"}, name="ranking"),
    path("me/", views.shell, {"page": "me"}, name="me"),
    path("pad/<slug:slug>/players/<int:player_id>/", views.shell, {"page": "player"}, name="player"),
    path("pad/<slug:slug>/review/", views.shell, {"page": "review/group"}, name="review"),
    path("pad/<slug:slug>/players/<int:player_id>/review/", views.shell, {"page": "review/own"}, name="own_review"),
    path("pad/<slug:slug>/new/", login_required(views.shell), {"page": "start"}, name="start"),
    path("pad/<slug:slug>/<int:session_id>/", views.shell, {"page": "table"}, name="table"),
    path("check/", views.shell, {"page": "check"}, name="check"),
    path("rules/", RedirectView.as_view(url="/rules/niugui/")),
    path("rules/<slug:game>/", views.rules, name="rules"),
    path("standings/<slug:secret>", public_standings, name="standings"),
    path("standings/<slug:secret>/players/<int:player_id>/", public_player, name="public_player"),
    path("pad/<slug:slug>/<int:session_id>/deals/", views.shell, {"page": "deals"}, name="deals"),
    path("pad/<slug:slug>/<int:session_id>/deals/<int:deal_id>/", views.shell, {"page": "deal"}, name="deal"),
    *nights.urlpatterns,
    path("pad/language/", set_language, name="language"),
    path("pad/words/<slug:language>.js", words.words, {"domain": "djangojs"}, name="words"),
    path("pad/words/review/<slug:language>.js", words.words, {"domain": "review"}, name="words"),
    path("service-worker.js", offline.service_worker),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
]
