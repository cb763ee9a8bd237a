"""Figures in words."""

from django.utils.translation import ngettext


def signed(number: float) -> str:
    """A score, or an average to two decimals, with its sign."""
    digits = f"{number:+}" if isinstance(number, int) else f"{number:+.2f}"
    return digits.replace("-", "−") if number else "0"


def rounds(count: int) -> str:
    return ngettext("%(count)s round", "%(count)s rounds", count) % {"count": f"{count:,}"}


def nights(count: int) -> str:
    return ngettext("%(count)s night", "%(count)s nights", count) % {"count": f"{count:,}"}


def times(count: int) -> str:
    return ngettext("once", "%(count)s times", count) % {"count": f"{count:,}"}
