from django.http import HttpRequest, HttpResponse

from ledger.api.slashes import View


def patch_by_post(get_response: View) -> View:
    """Takes a POST with `X-HTTP-Method-Override: PATCH` as that PATCH, since a mini program can't send one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        wanted = request.headers.get("X-HTTP-Method-Override", "").upper()
        if (request.method, wanted) == ("POST", "PATCH") and request.path_info.startswith("/api/"):
            request.method = request.META["REQUEST_METHOD"] = "PATCH"
        return get_response(request)

    return middleware
