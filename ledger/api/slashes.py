from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def optional_trailing_slash(get_response: View) -> View:
    """Middleware that lets API routes answer without their slash: a redirect would lose the body."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info in ("/healthz/", "/readyz/"):
            request.path_info = request.path_info[:-1]
        elif request.path_info.startswith("/api/") and not request.path_info.endswith("/"):
            request.path_info += "/"
        return get_response(request)

    return middleware
