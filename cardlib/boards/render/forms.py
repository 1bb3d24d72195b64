"""A board's settings as HTML. forms.js reads the fields, and fills them in from `data-value`."""

from __future__ import annotations

from functools import lru_cache
from itertools import groupby

from markupsafe import Markup

from cardlib.boards.render.markup import tag
from cardlib.message import Message
from cardlib.teaching.scene.parts import FOLDED, Form, Setting
from cardlib.text import Voice


@lru_cache(64)
def form(shown: Form, voice: Voice) -> Markup:
    parts: list[Markup] = []
    for group, members in groupby(shown.settings, lambda setting: setting.group):
        fields = [_field(setting, shown, voice) for setting in members]
        title = voice(Message(f"setting.{group}")) if group else ""
        if group in FOLDED:
            parts.append(tag("details", tag("summary", title), tag("div.fields", *fields)))
        else:
            parts += [tag("strong", title), *fields] if group else fields
    label = voice(Message(f"setting.{shown.action.subject}"))
    go = tag(f"button.button.{shown.mark}", label, type="button", data_action=shown.action)
    return tag("div.form.fields", *parts, go, data_form=shown.action)


def _field(field: Setting, shown: Form, voice: Voice) -> Markup:
    name, example = voice(Message(f"setting.{field.name}")), field.example
    value = shown.values[shown.settings.index(field)]
    named = {"name": field.name, "aria_label": name, "data_value": value, "autocomplete": "off"}
    if "\n" in example:
        return tag("label.lines", name, tag("textarea", value, placeholder=example, **named))
    if example:
        named |= {"inputmode": "numeric"} if field.digits else {}
        line = tag("input", value=value, placeholder=example, data_enter=shown.action, **named)
        return tag("label", name, line)
    if not field.options:
        return tag("label", tag("input", type="checkbox", checked=value == "True", **named), name)
    options = (
        tag("option", voice(text), value=str(option), selected=str(option) == value)
        for option, text in field.options.items()
    )
    return tag("label", name, tag("select", *options, **named))
