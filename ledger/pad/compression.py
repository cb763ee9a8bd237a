import re

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

LARGE_ANSWERS = re.compile(r"/api/v1/(games|clubs/[^/]+/sessions/\d+/sheet)/")


class CompressStaticText(GZipMiddleware):
    """Gzips static text files, since WhiteNoise does so only at collectstatic, which is never run here.

    Pages and the API are left alone, since compressing a secret can leak it. The exceptions are the two large answers
    that a table's page waits for, which hold none.
    """

    max_random_bytes = 0

    def process_request(self, request: HttpRequest) -> None:
        # Compressing weakens the ETag, and WhiteNoise would not know its own tag again.
        if _is_static_text(request) and (tag := request.META.get("HTTP_IF_NONE_MATCH")):
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # Only for a page: compressing weakens an ETag, which apps are promised as it is.
        wanted = _is_static_text(request) or ("Referer" in request.headers and LARGE_ANSWERS.fullmatch(request.path))
        if wanted and request.method == "GET" and response.status_code == 200:
            return super().process_response(request, response)
        return response


def _is_static_text(request: HttpRequest) -> bool:
    return request.path.startswith(str(settings.STATIC_URL)) and request.path.endswith((".js", ".css", ".svg"))
