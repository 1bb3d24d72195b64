"""A teacher's text, pictures and folders, as both `serve` and `export` take them."""

from pathlib import Path

import pytest

from cardlib.publish import navigation
from cardlib.publish.prose import prose, written_output

FRACTION = "<mfrac><mrow><mn>8</mn></mrow><mrow><mn>35960</mn></mrow></mfrac>"


@pytest.mark.parametrize(
    ("around", "display"),
    [
        ("So ${}$.", "inline"),
        ("$${}$$", "block"),
        (r"\begin{{align}}p &= {}\end{{align}}", "block"),
    ],
)
def test_maths_is_typeset(around, display):
    text = around.format(r"\frac{8}{35960}")
    for html in (prose(Path(), text), written_output(Path(), {"text/latex": text})):
        assert FRACTION in html
        assert f'display="{display}"' in html


def test_faulty_maths_and_code_stay_as_they_were_written():
    html = prose(Path(), r"$a^$ and `$b$`")
    assert "<code>a^</code> and <code>$b$</code>" in html


def test_pasted_and_local_pictures_go_into_the_page_and_nothing_else_does(tmp_path):
    (tmp_path / "grün 1.png").write_bytes(b"local")
    (tmp_path / "helper.py").write_text("source")
    text = (
        "![a](attachment:a.png) <img src='attachment:a.png' width=9> ![b](<grün 1.png>) "
        '<img src="grün 1.png"> ![c](helper.py) ![d](attachment:lost.png)'
    )
    html = prose(tmp_path, text, {"a.png": {"image/png": "cGFzdGVk"}})
    assert html.count('src="data:image/png;base64,cGFzdGVk"') == 2
    assert html.count('src="data:image/png;base64,bG9jYWw="') == 2
    assert html.count("data:") == 4


@pytest.mark.parametrize("made", ["my-course", "de/my-course"])
def test_a_folder_made_in_jupyterlab_is_found_from_elsewhere(made, tmp_path, monkeypatch):
    monkeypatch.setattr(navigation, "lab_folder", lambda: tmp_path / "lab")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lab" / made).mkdir(parents=True)
    assert navigation.course_folder(Path("my-course")) == tmp_path / "lab" / made
    (tmp_path / "my-course").mkdir()
    assert navigation.course_folder(Path("my-course")) == tmp_path / "my-course"


def test_a_lesson_is_found_by_the_number_that_its_name_starts_with(tmp_path):
    for name in ("01 Trumpf.ipynb", "2. Stiche.ipynb", "21-mehr.ipynb"):
        (tmp_path / name).touch()
    found = [navigation.find_lesson(tmp_path, "de", number) for number in ("1", "2", "21")]
    assert found == ["01 Trumpf.ipynb", "2. Stiche.ipynb", "21-mehr.ipynb"]
