from django.urls import path
from django.views.i18n import set_language

from ledger.pad import views, words
from ledger.pad.public_standings import public_standings

app_name = "pad"

urlpatterns = [
    path("", views.shell, {"page": "home"}, name="home"),
    path("pad/<slug:slug>/new/", views.shell, {"page": "start"}, name="start"),
    path("pad/<slug:slug>/<int:session_id>/", views.shell, {"page": "table"}, name="table"),
    path("pad/language/", set_language, name="language"),
    path("pad/words/<slug:language>.js", words.words, name="words"),
    path("standings/<slug:secret>", public_standings, name="standings"),
]
