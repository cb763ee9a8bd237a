import re
from pathlib import Path

from django.contrib.staticfiles import finders


def test_the_admin_draws_its_fields_and_messages_without_oklch(cast):
    page = cast.owner.browser.get("/admin/", follow=True).text
    sheet = Path(finders.find("unfold/css/styles.css")).read_text(encoding="utf-8")
    needs_oklch = set(re.findall(r"(--color-(?:red|green|orange|blue)-\d+):oklch", sheet))

    assert "oklch" not in page
    assert {"--color-base-200", "--color-red-600"} | needs_oklch <= set(re.findall(r"(--color-[\w-]+): rgb", page))
