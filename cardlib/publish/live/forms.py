"""A board's settings as plain HTML fields."""

from __future__ import annotations

from itertools import groupby

from markupsafe import Markup

from cardlib.boards.render.markup import tag
from cardlib.message import Message
from cardlib.publish.live import stand_ins
from cardlib.teaching.scene.settings import FOLDED, Setting, SettingsForm
from cardlib.text import Voice


def _control(setting: Setting, say: Voice) -> stand_ins.Control:
    name = say(Message(f"setting.{setting.name}"))
    if setting.example:
        field = stand_ins.Textarea if "\n" in setting.example else stand_ins.Control
        return field(description=name, placeholder=setting.example)
    if setting.options is None:
        return stand_ins.Checkbox(setting.read(None), name)
    options = [(say(text), value) for value, text in setting.options.items()]
    return stand_ins.Dropdown(options=options, value=setting.read(None), description=name)


def form_markup(form: SettingsForm, say: Voice, id: str) -> Markup:
    shown = []
    for group, settings in groupby(form.settings, lambda setting: setting.group):
        fields = [_control(each, say).labelled(each.name, f"{id}-{each.name}") for each in settings]
        title = say(Message(f"setting.{group}")) if group else ""
        if group == FOLDED:
            shown.append(tag("details", tag("summary", title), tag("div.settings", *fields)))
        else:
            shown += [tag("strong", title), *fields] if group else fields
    go = tag("button.go", say(Message(f"setting.{form.button}")), type="button")
    return tag("div.settings", *shown, go, data_form=True)
