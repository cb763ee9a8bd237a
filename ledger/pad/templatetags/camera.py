from django import template
from django.templatetags.static import static
from django.utils.html import format_html

from ledger.photos.service import can_read_photos

register = template.Library()


@register.simple_tag
def camera_styles() -> str:
    """The address of the camera's styles, if the server can read photos. Only then does the card picker offer one."""
    if not can_read_photos():
        return ""
    return format_html('<meta name="camera-styles" content="{}">', static("pad/camera/camera.css"))
