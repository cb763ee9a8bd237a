"""A second tap on a form that has just signed the browser in.

Signing in changes the CSRF cookie, so the same form sent again would be refused as forged. If the first answer never
arrived the cookie is unchanged, and `ledger.access.devices.add_device_once` knows the repeat.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac
from django.views.decorators.csrf import csrf_exempt, csrf_protect

LAST_FORM = "last_form"

View = Callable[..., HttpResponseBase]


def repeatable(view: View) -> View:
    """Answers the very form that signed this browser in with the same redirect, and does nothing more."""
    protected = csrf_protect(view)

    @wraps(view)
    def once(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not request.POST.get("csrfmiddlewaretoken"):
            return protected(request, *args, **kwargs)
        sent = f"{request.path} {request.POST.urlencode()}"
        form = salted_hmac("niutally.form", sent, algorithm="sha256").hexdigest()
        if request.user.is_authenticated and (onward := request.session.get(LAST_FORM, {}).get(form)):
            return redirect(onward)
        response = protected(request, *args, **kwargs)
        if request.user.is_authenticated and (onward := response.get("Location")):
            request.session[LAST_FORM] = {form: onward}
        return response

    return csrf_exempt(once)
