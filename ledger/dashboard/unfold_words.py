"""Unfold ships no Chinese. These are its strings that our pages can show, marked so that our catalogue has them."""

from django.utils.translation import gettext_noop

WORDS = (
    gettext_noop("Apply Filters"),
    gettext_noop("Choose file to upload"),
    gettext_noop("Dark"),
    gettext_noop("False"),
    gettext_noop("Filters"),
    gettext_noop("Light"),
    gettext_noop("No data"),
    gettext_noop("True"),
    gettext_noop("Type to search"),
)
