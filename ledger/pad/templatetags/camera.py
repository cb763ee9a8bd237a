from django import template
from django.templatetags.static import static
from django.utils.html import format_html

from ledger.photos.service import can_read_photos

register = template.Library()


@register.simple_tag
def camera_styles() -> str:
    """Nothing where the server can't read photos. The card picker shows its camera only if this link is there."""
    if not can_read_photos():
        return ""
    return format_html('<link rel="stylesheet" href="{}" id="camera-styles">', static("pad/camera/camera.css"))
