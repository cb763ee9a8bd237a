from django.urls import path
from django.views.i18n import set_language

from ledger.pad import words

app_name = "pad"

urlpatterns = [
    path("pad/language/", set_language, name="language"),
    path("pad/words/<slug:language>.js", words.words, name="words"),
]
