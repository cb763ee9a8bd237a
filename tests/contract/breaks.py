"""What in a new OpenAPI document would break a client written for an old one.

Whatever the client could send must still be taken, and whatever it now gets must be something it could get before.
New routes, new optional fields in requests and new fields in answers break nothing.
"""

from dataclasses import dataclass

ROLES = ["viewer", "scorer", "admin", "owner"]
FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")


def breaks(old, new):
    after = _operations(new)
    return [
        f"{name}: {fault}"
        for name, was in _operations(old).items()
        for fault in (_Change(old, new).faults(was, after[name]) if name in after else ["removed"])
    ] + [
        f"webhook {name}: {fault}"
        for name, was in old.get("webhooks", {}).items()
        for fault in _Change(old, new).content(was["post"]["requestBody"], new["webhooks"][name]["post"]["requestBody"])
    ]


def _operations(document):
    return {
        f"{method.upper()} {path}": each for path, item in document["paths"].items() for method, each in item.items()
    }


@dataclass
class _Change:
    old: dict
    new: dict

    def faults(self, was, now):
        if was["operationId"] != now["operationId"]:
            yield "its operationId changed"
        if ROLES.index(now.get("x-role", "viewer")) > ROLES.index(was.get("x-role", "viewer")):
            yield "needs a higher role"
        if was.get("x-at-table") and not now.get("x-at-table"):
            yield "no longer takes a table link"
        if "security" in now and any(way not in now["security"] for way in was.get("security", [{}])):
            yield "needs other credentials"
        yield from self.parameters(was.get("parameters", []), now.get("parameters", []))
        if now.get("requestBody", {}).get("required") and not was.get("requestBody", {}).get("required"):
            yield "needs a body"
        yield from self.content(was.get("requestBody", {}), now.get("requestBody", {}), sent=True)
        yield from self.answers(was["responses"], now["responses"])

    def parameters(self, was, now):
        before, after = ({f"{each['in']} {each['name']}": each for each in listed} for listed in (was, now))
        yield from (f"{name} was removed" for name in before if name not in after)
        for name, parameter in after.items():
            if parameter.get("required") and not before.get(name, {}).get("required"):
                yield f"{name} is now required"
            if name in before:
                yield from self.schemas(before[name]["schema"], parameter["schema"], name, sent=True)

    def answers(self, was, now):
        successes = [{status for status in listed if status.startswith("2")} for listed in (was, now)]
        if successes[0] != successes[1]:
            yield f"succeeds with {sorted(successes[1])}, not {sorted(successes[0])}"
        for status in was.keys() & now.keys() & {*successes[0], "default"}:
            before, after = _resolved(self.old, was[status]), _resolved(self.new, now[status])
            yield from (f"{name} is gone" for name in before.get("headers", {}) if name not in after.get("headers", {}))
            yield from self.content(before, after)

    def content(self, was, now, sent=False):
        for media_type, before in was.get("content", {}).items():
            if after := now.get("content", {}).get(media_type):
                yield from self.schemas(before["schema"], after["schema"], "request" if sent else "answer", sent)
            else:
                yield f"{media_type} was removed"

    def schemas(self, was, now, at, sent):
        """Each form that can travel must fit one that the other end takes. Of the misfits, the nearest is told."""
        before, after = _forms(self.old, was), _forms(self.new, now)
        for travelling in before if sent else after:
            pairs = [(travelling, form) if sent else (form, travelling) for form in (after if sent else before)]
            yield from min((list(self.form(*pair, at, sent)) for pair in pairs), key=len)

    def form(self, was, now, at, sent):
        given, taken = (was, now) if sent else (now, was)
        if "type" in taken and taken["type"] not in (given.get("type"), given.get("type") == "integer" and "number"):
            yield f"{at} {'no longer takes' if sent else 'may now be'} {given.get('type', 'anything')}"
            return
        if "enum" in taken and (
            beyond := [each for each in given.get("enum", ["anything"]) if each not in taken["enum"]]
        ):
            yield f"{at} {'no longer takes' if sent else 'may now be'} {beyond}"
        if taken.get("format", given.get("format")) != given.get("format"):
            yield f"{at} has another format"
        if sent:
            yield from (f"{at} has a stricter {limit}" for limit in _stricter(was, now))
        if sent and "default" in was and was["default"] != now.get("default"):
            yield f"{at} has another default"
        for inner in ("items", "additionalProperties"):
            if isinstance(was.get(inner), dict) and isinstance(now.get(inner, {}), dict):
                yield from self.schemas(was[inner], now.get(inner, {}), f"{at}[]", sent)
        for name in set(taken.get("required", [])) - set(given.get("required", [])):
            yield f"{at}.{name} {'is now required' if sent else 'may now be missing'}"
        for name, field in was.get("properties", {}).items():
            if name in now.get("properties", {}):
                yield from self.schemas(field, now["properties"][name], f"{at}.{name}", sent)
            else:
                yield f"{at}.{name} was removed"


def _stricter(was, now):
    yield from (limit for limit in FLOORS if limit in now and (limit not in was or now[limit] > was[limit]))
    yield from (limit for limit in CEILINGS if limit in now and (limit not in was or now[limit] < was[limit]))
    yield from (rule for rule in ("pattern", "uniqueItems") if now.get(rule) and now[rule] != was.get(rule))
    if now.get("additionalProperties") is False and was.get("additionalProperties") is not False:
        yield "additionalProperties"


def _resolved(document, node):
    if "$ref" in node:
        _, _, section, name = node["$ref"].split("/")
        return document["components"][section][name]
    return node


def _forms(document, schema):
    """A union's members, however it is spelt."""
    schema = _resolved(document, schema)
    assert len(schema.get("allOf", [])) < 2, "this check can't compare intersections"
    if members := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
        return [form for member in members for form in _forms(document, member)]
    return [{**schema, "type": each} for each in schema["type"]] if isinstance(schema.get("type"), list) else [schema]
