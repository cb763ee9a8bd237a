"""What whoever runs the server has chosen, for the pages."""

import re

from django import template
from django.conf import settings

register = template.Library()


@register.inclusion_tag("pad/footer.html")
def footer_links() -> dict[str, str]:
    """Links to the privacy page, and to the registers in which the server's 备案 numbers can be looked up."""
    police = settings.POLICE_NUMBER
    return {"icp": settings.ICP_NUMBER, "police": police, "police_code": re.sub(r"\D", "", police)}


@register.simple_tag
def dealing_is_on() -> bool:
    return bool(settings.DEALING)
