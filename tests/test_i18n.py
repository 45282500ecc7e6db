import ast
import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from game import i18n
from game.cli import main
from game.content.catalog import load_content, name_of
from game.gfx.fonts import can_draw
from game.i18n import _, set_language, shipped_text, system_language
from game.sim.io import commands
from game.sim.world import World
from game.tools import translations
from tests.scenes import CONTENT, save_json

shown_texts = cache(translations.shown_texts)
read_catalog = cache(translations.read_catalog)
each_catalog = pytest.mark.parametrize("code", sorted(i18n.LANGUAGES.keys() - {i18n.SOURCE_LANGUAGE}))
UPDATE = "run `python -m game.tools.translations`"


def forms(code):
    for text, translation in read_catalog(code).items():
        for form in [translation] if isinstance(translation, str) else translation:
            yield text, form


def fields(words):
    return set(re.findall(r"\{\w*(?:![rsa])?(?::[^{}]*)?\}", words))


@each_catalog
def test_the_catalog_lacks_no_text(code):
    assert sorted(shown_texts() - read_catalog(code).keys()) == [], UPDATE


@each_catalog
def test_the_catalog_holds_no_stale_text(code):
    assert sorted(read_catalog(code).keys() - shown_texts()) == [], UPDATE


@each_catalog
def test_every_text_is_translated(code):
    assert [text for text, form in forms(code) if not form.strip()] == []
    assert "fuzzy" not in i18n.catalog_path(code).read_text(encoding="utf-8")  # gettext passes over those.


def test_no_english_sentence_stands_in_for_chinese():
    wordy = re.compile(r"[a-z]{3,} [a-z]{2,} [a-z]{2,}")
    assert [text for text, form in forms("zh_CN") if wordy.search(form) and form.isascii()] == []


@each_catalog
def test_a_translation_has_the_fields_of_its_text(code):
    assert [text for text, form in forms(code) if fields(form) != fields(text.plural or text.english)] == []


@each_catalog
def test_the_fonts_have_every_character_of_a_translation(code):
    characters = Counter("".join(form for _text, form in forms(code)).replace("\n", ""))
    assert [character for character in characters if not can_draw(character)] == []


def test_no_text_is_hidden_from_the_catalog_by_an_f_string():
    def is_gettext(node):
        return isinstance(node, ast.Call) and getattr(node.func, "id", "") in (
            "_",
            "N_",
            "ngettext",
            "pgettext",
        )

    hidden = []
    for path in Path(i18n.__file__).parent.rglob("*.py"):
        if "game.i18n" not in (source := path.read_text(encoding="utf-8")):
            continue
        for node in ast.walk(ast.parse(source)):
            if is_gettext(node) and any(isinstance(words, ast.JoinedStr) for words in node.args):
                hidden.append(f"{path.name}:{node.lineno}")
            elif isinstance(node, ast.JoinedStr):
                calls = [
                    call
                    for call in filter(is_gettext, ast.walk(node))
                    if isinstance(call.args[-1], ast.Constant)
                ]
                known = {text.english for text in shown_texts()}
                hidden += [f"{path.name}:{node.lineno}" for call in calls if call.args[-1].value not in known]
    assert hidden == []


def test_the_three_mechanics_have_their_agreed_names():
    set_language("zh_CN")
    assert [shipped_text(name) for name in ("Homing", "Bounce")] == ["归航", "弹跳"]
    assert "归巢" in shipped_text("Its pace on the way home.")


def test_a_mods_text_shows_as_typed_even_if_it_is_an_interface_word(tmp_path):
    save_json(tmp_path / "spells.json", {"mine": {"type": 0, "display_name": "Save"}})
    spells = load_content(tmp_path).spells
    set_language("zh_CN")
    assert (_("Save"), name_of(spells, "mine"), name_of(spells, "spark_bolt")) == ("保存", "Save", "火花弹")
    assert [shipped_text(words) for words in ("", "Speed", "{x} %s")] == ["", "Speed", "{x} %s"]
    assert _("") == ""


def test_a_snapshot_names_enemies_in_english_so_that_recordings_do():
    set_language("zh_CN")
    world = World(CONTENT, (1000, 1000), setup=[commands.Spawn("guardian", (500, 500))])
    assert "Guardian" in [look.name for look in world.snapshot().scenery.looks]


@pytest.mark.parametrize(
    ("variable", "preferred", "expected"),
    [
        ("zh_CN.UTF-8", [], "zh_CN"),
        ("zh_SG", [], "zh_CN"),
        ("ru_RU.UTF-8", [], "en"),
        ("C", [], "en"),
        ("C", ["fr", "zh", "en"], "zh_CN"),
        ("zh_CN", ["en"], "en"),
    ],
)
def test_the_default_is_the_first_of_the_systems_languages_that_is_spoken(
    monkeypatch, variable, preferred, expected
):
    monkeypatch.delenv("LC_MESSAGES", raising=False)
    monkeypatch.setenv("LANGUAGE", variable)
    assert system_language(preferred) == expected


def test_the_command_line_complains_in_english_whatever_it_is_to_draw(tmp_path, capsys):
    save_json(tmp_path / "spells.json", {"mine": {"type": 0, "meta": {"bounce": 1.5}}})
    assert main(["demo", "leash", "--language", "zh_CN", "--data", str(tmp_path)]) == 2
    assert "mine.meta.bounce: should be a whole number" in capsys.readouterr().err
    assert i18n.language() == "zh_CN"
