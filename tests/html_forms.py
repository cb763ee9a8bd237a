"""Fills in a page's form as a browser would, so that a test sends what the page really holds."""

import re
from html import unescape
from html.parser import HTMLParser

from django.utils.html import strip_tags


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.name, self.option = [], None, None

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self.forms.append({"values": {}, "choices": {}})
        elif tag == "option" and self.name:
            self.option = attributes.get("value") or ""
            if "selected" in attributes or not self.forms[-1]["values"][self.name]:
                self.forms[-1]["values"][self.name] = [self.option]
        elif self.forms and (name := attributes.get("name")) and tag in ("input", "select", "textarea"):
            values = self.forms[-1]["values"].setdefault(name, [])
            if tag != "input":
                self.name = name
            elif attributes.get("type") not in ("checkbox", "radio"):
                values.append(attributes.get("value") or "")
            elif "checked" in attributes:
                values.append(attributes.get("value") or "on")

    def handle_data(self, text):
        if self.option is not None:
            self.forms[-1]["choices"].setdefault(self.name, {})[text.strip()] = self.option
        elif self.name and self.lasttag == "textarea":
            self.forms[-1]["values"][self.name] = [text.removeprefix("\n")]

    def handle_endtag(self, tag):
        self.option = None
        if tag in ("select", "textarea"):
            self.name = None


class Form:
    """The form that has the field `having`. A choice in a list is made by its visible text."""

    def __init__(self, browser, url, having="_key", page=None):
        self.browser, self.url, self.having = browser, url, having
        self.page = page or browser.get(url)
        assert self.page.status_code == 200, text_of(self.page)
        parser = _Forms()
        parser.feed(self.page.content.decode())
        [form] = [each for each in parser.forms if having in each["values"]]
        self.values, self.choices = form["values"], form["choices"]

    def send(self, **typed):
        assert typed.keys() <= self.values.keys(), typed.keys() - self.values.keys()
        picked = {name: self.choices[name].get(typed[name], typed[name]) for name in typed.keys() & self.choices.keys()}
        return self.browser.post(self.url, self.values | typed | picked)

    def save(self, **typed):
        """Insists that it is accepted, and gives the page that it leads to."""
        answer = self.send(**typed)
        assert answer.status_code == 302, text_of(answer)
        return self.browser.get(answer["Location"], follow=True)

    def refused(self, **typed):
        """Insists that it is refused, and gives the form as it comes back."""
        again = Form(self.browser, self.url, self.having, self.send(**typed))
        assert again.errors
        return again

    @property
    def errors(self):
        """By field; those of the whole form are under `__all__`."""
        return {name: " ".join(errors) for name, errors in self.page.context_data["form"].errors.items()}


def text_of(response):
    html = response.content.decode()
    html = re.sub(r"<(script|style)\b.*?</\1>", "", html.partition('id="main"')[2] or html, flags=re.S)
    return " ".join(unescape(strip_tags(html.replace("<", " <"))).split())
