"""The one cell of a notebook that shows every stock widget. Each has the class `is-ITS-NAME`."""

import datetime

import ipywidgets as w
from IPython.display import HTML, Markdown, display

from cardlib.lessons import SchafkopfLesson

SUITS = ["Acorns", "Leaves", "Hearts"]
STYLES = ("primary", "success", "info", "warning", "danger")
NOON = datetime.datetime(2024, 5, 1, 12)
SQUARE = b'<svg xmlns="http://www.w3.org/2000/svg" width="30" height="30"><path d="M0 0h30v30H0" fill="red"/></svg>'  # noqa: E501


def panes(name):
    return [w.Label(f"{name} {place}") for place in ("one", "two")]


board = SchafkopfLesson("stock").count_points("EA EX")
grid = w.GridspecLayout(1, 2)
grid[0, 0], grid[0, 1] = panes("Cell")
shown = {
    "IntSlider": w.IntSlider(30),
    "FloatSlider": w.FloatSlider(2.5, orientation="vertical"),
    "FloatLogSlider": w.FloatLogSlider(10),
    "IntRangeSlider": w.IntRangeSlider(value=(20, 60)),
    "FloatRangeSlider": w.FloatRangeSlider(value=(20, 60), disabled=True),
    "SelectionSlider": w.SelectionSlider(options=SUITS),
    "SelectionRangeSlider": w.SelectionRangeSlider(options=SUITS, index=(0, 1)),
    "IntProgress": w.IntProgress(2, max=3),
    "FloatProgress": w.FloatProgress(70, bar_style="success"),
    "IntText": w.IntText(11),
    "FloatText": w.FloatText(1.5, disabled=True),
    "BoundedIntText": w.BoundedIntText(4),
    "BoundedFloatText": w.BoundedFloatText(0.5),
    "Checkbox": w.Checkbox(True),
    "ToggleButton": w.ToggleButton(icon="check"),
    "Valid": w.Valid(True),
    "Invalid": w.Valid(False),
    "Dropdown": w.Dropdown(options=SUITS),
    "RadioButtons": w.RadioButtons(options=SUITS),
    "Select": w.Select(options=SUITS, rows=3),
    "SelectMultiple": w.SelectMultiple(options=SUITS, value=SUITS[:2], rows=3),
    "ToggleButtons": w.ToggleButtons(options=SUITS, icons=["tree", "leaf", "heart-o"]),
    "Text": w.Text(placeholder="Your cards"),
    "Textarea": w.Textarea("EA GA"),
    "Combobox": w.Combobox(value="Leaves", options=SUITS),
    "Password": w.Password("sesame"),
    "TagsInput": w.TagsInput(value=SUITS),
    "ColorsInput": w.ColorsInput(value=["red", "green"]),
    "IntsInput": w.IntsInput(value=[1, 2], tag_style="info"),
    "FloatsInput": w.FloatsInput(value=[1.5]),
    "Label": w.Label("A label"),
    "HTML": w.HTML('<b>Bold</b>, <code>code</code> and <a href="#top">a link</a>'),
    "HTMLMath": w.HTMLMath(r"A share of \(\frac{1}{4}\)"),
    "Image": w.Image(value=SQUARE, format="svg+xml", width=30),
    "Audio": w.Audio(autoplay=False),
    "Video": w.Video(autoplay=False, height=60),
    "Button": w.Button(icon="star"),
    **{style: w.Button(button_style=style) for style in STYLES},
    "Play": w.Play(interval=50),
    "DatePicker": w.DatePicker(value=NOON.date()),
    "TimePicker": w.TimePicker(value=NOON.time()),
    "DatetimePicker": w.DatetimePicker(value=NOON.replace(tzinfo=datetime.UTC)),
    "NaiveDatetimePicker": w.NaiveDatetimePicker(value=NOON),
    "ColorPicker": w.ColorPicker(value="green"),
    "FileUpload": w.FileUpload(),
    "Controller": w.Controller(),
    "Output": w.Output(),
    "Box": w.Box(panes("Box"), box_style="info"),
    "HBox": w.HBox(panes("Row")),
    "VBox": w.VBox(panes("Column")),
    "GridBox": w.GridBox(panes("Grid"), layout={"grid_template_columns": "1fr 1fr"}),
    "Tab": w.Tab([w.Label("Tab one"), board], titles=("First tab", "Second tab")),
    "Accordion": w.Accordion(panes("Fold"), titles=("First fold", "Second fold")),
    "Stack": w.Stack(panes("Stack"), selected_index=0),
    "AppLayout": w.AppLayout(header=w.Label("Head"), center=w.Label("Centre")),
    "TwoByTwoLayout": w.TwoByTwoLayout(top_left=w.Label("Left"), top_right=w.Label("Right")),
    "GridspecLayout": grid,
}
for name, widget in shown.items():
    widget.add_class(f"is-{name}")
    if widget.has_trait("description"):
        widget.description = name


def on_upload(change):
    shown["Label"].value = bytes(change.new[0].content).decode()


def on_click(_):
    shown["Stack"].selected_index = 1
    with shown["Output"]:
        print("Printed")
        display(Markdown("**Marked** `down`"), HTML("<table><tr><th>Ace<td>11<tr><th>Ten<td>10"))


shown["Button"].on_click(on_click)
shown["FileUpload"].observe(on_upload, "value")
w.jslink((shown["Play"], "value"), (shown["IntText"], "value"))
display(w.VBox(list(shown.values())))
