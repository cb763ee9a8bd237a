"""Reading the cards in a photo, with no login and nothing stored."""

from django.core.exceptions import TooManyFieldsSent, TooManyFilesSent
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from games.cards import DECK
from ledger.access import limits
from ledger.access.askers import asker_of
from ledger.api.bodies import Body
from ledger.api.routes import PublicView, route
from ledger.api.shapes import Shape
from ledger.photos.service import MOST_BYTES, check_photo, read_photo, too_large, warm_up
from ledger.refusals import Malformed

# A photo counts once more for each so many pixels, which take about as long to decode as a small photo does to read.
PIXELS_A_PHOTO = 8_000_000
ROOM_FOR_THE_FORM = 64 * 1024


@extend_schema_field(OpenApiTypes.BINARY)
class Photo(serializers.FileField):
    pass


class PhotoToRead(Body):
    file = Photo(
        allow_empty_file=True,
        help_text="Up to 20 MiB. JPEG or PNG of up to 65 million pixels, HEIC of 50, or WebP of 16.",
    )
    count = serializers.IntegerField(
        required=False, min_value=1, max_value=len(DECK), help_text="How many cards there are. Give it if you know."
    )


class ReadCardShape(Shape):
    card = serializers.CharField(help_text="Its code, such as `AS`.")
    sure = serializers.BooleanField(help_text="If false, have someone check it. Always false for a joker.")
    box = serializers.ListField(
        child=serializers.IntegerField(),
        help_text="Left, top, right and bottom of the card's corner index, in pixels of the upright photo.",
    )
    angle = serializers.IntegerField(help_text="How many degrees clockwise the index leans, from -180 to 180.")


class ReadCardsShape(Shape):
    cards = ReadCardShape(many=True, help_text="Each card once, from left to right.")


class ReadCards(PublicView):
    parser_classes = [MultiPartParser]

    @route("read_cards", body={"multipart/form-data": PhotoToRead}, answer=ReadCardsShape)
    def post(self, request: Request) -> Response:
        """The playing cards in a photo. With `count` there are no more than that, and fewer if some can't be found."""
        data, count = _read_form(request)
        limits.PHOTOS.spend(asker_of(request), 1 + check_photo(data) // PIXELS_A_PHOTO)
        return Response({"cards": [card._asdict() for card in read_photo(data, count)]})


class WarmUpReader(PublicView):
    @route("warm_up_card_reader", answer={200: {"type": "object"}})
    def post(self, request: Request) -> Response:
        """Starts the reader, so that it is ready for a photo, and answers at once. Call it as the camera opens."""
        Body.read(request)
        warm_up()
        return Response({})


def _read_form(request: Request) -> tuple[bytes, int | None]:
    # The server stops reading a very long body, so this can't wait until the form has been parsed.
    if int(request.META.get("CONTENT_LENGTH") or 0) > MOST_BYTES + ROOM_FOR_THE_FORM:
        raise too_large()
    try:
        files = request.FILES.getlist("file")
    except (TooManyFieldsSent, TooManyFilesSent) as error:
        raise Malformed("too_many_fields", _("The form has too many fields.")) from error
    if len(files) > 1:
        raise Malformed("field_twice", _("The field “%(field)s” is given twice.") % {"field": "file"})
    # A form sends a field that was left empty as an empty string.
    body = PhotoToRead.read_from({name: value for name, value in request.data.items() if value != ""})
    return body["file"].read(), body.get("count")


site_urlpatterns = [path("cards/read/", ReadCards.as_view()), path("cards/warm-up/", WarmUpReader.as_view())]
