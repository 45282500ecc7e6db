import ast
import re
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

import pytest

from game import i18n
from game.cli import main
from game.content.catalog import TABLES, load_content, name_of
from game.content.hints import key_hint
from game.content.schema.campaign import Rules, ShopRules
from game.content.schema.combat import Ability, Effect, Enemy
from game.content.schema.goal import Goal
from game.content.schema.keys import keys_of
from game.content.schema.spell import Meta
from game.gfx.fonts import can_draw
from game.i18n import _, set_language, shipped_text, system_language
from game.render.hud.cards import type_name
from game.sim.io import commands
from game.sim.world import World
from game.tools import translations
from game.ui.screens.common.search import Search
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


def glossary():
    """Returns the manual's Glossary section."""
    page = (Path(__file__).parents[1] / "docs" / "languages.md").read_text(encoding="utf-8")
    return page.partition("## Glossary")[2].partition("\n## ")[0]


def test_the_chinese_follows_the_glossary():
    chinese, always = {}, set()
    for terms, words in re.findall(r"\| ([\w*, -]+) \| ([一-鿿, ]+)(?= \|)", glossary()):
        for term in terms.strip("*").lower().split(", "):
            chinese[term] = words.split(", ")
            if terms.startswith("**"):
                always.add(term)
    assert {"leash", "slam"} < always < chinese.keys()
    # The longest term comes first, so that "leash break" is not taken for "leash".
    any_term = re.compile(rf"\b({'|'.join(sorted(chinese, key=len, reverse=True))})(?:e?s|ed)?\b")
    strays = []
    for text, form in forms("zh_CN"):
        english = re.sub(r'\{.*?\}|".*?"|\w+\.json', "", text.english).lower()  # Fields and keys stay as is.
        for term in any_term.findall(english):
            applies = term in always or (english == term and not text.context)
            is_unit = "." in text.context and text.english.islower() and len(form) == 1  # Such as 个.
            if applies and not is_unit and not any(words in form for words in chinese[term]):
                strays.append((term, text.english, form))
    assert strays == []


def test_the_chinese_has_no_word_that_the_glossary_rules_out():
    ruled_out = re.findall(r"^- Not (\w+)", glossary(), re.MULTILINE)
    assert "拴绳" in ruled_out
    assert [form for _text, form in forms("zh_CN") if any(word in form for word in ruled_out)] == []


def test_chinese_has_full_width_punctuation_and_a_space_beside_latin_letters_and_digits():
    cramped = re.compile(r"[一-鿿][A-Za-z0-9,;?!(]|[A-Za-z0-9][一-鿿]|[一-鿿][.:](?: |$)")
    without_json = (re.sub(r"\[.*?\]", "[]", form) for _text, form in forms("zh_CN"))
    assert list(filter(cramped.search, without_json)) == []


@pytest.mark.parametrize(
    ("model", "name", "label", "unit"),
    [
        (Ability, "blocked_by", "禁用标签", ""),
        (Effect, "blocked_by", "免疫标签", ""),
        (Ability, "spread", "散布角", "°"),
        (Effect, "spread", "扩散半径", "像素"),
        (Ability, "roots", "原地施放", ""),
        (Enemy, "leash", "绳长", "像素"),
        (Enemy, "hp", "生命上限", "点生命"),
        (Meta, "damage", "伤害", "点伤害"),
        (Meta, "mana_cost", "法力消耗", "点法力"),
        (ShopRules, "mana_cost", "法力升级价格", "金币"),
        (Effect, "then", "后续效果", ""),
        (Goal, "then", "归巢时提示", ""),
    ],
)
def test_a_word_with_two_meanings_has_the_right_one_for_each_key(model, name, label, unit):
    set_language("zh_CN")
    info = keys_of(model)[name]
    assert (info.translate(info.label), info.translate(info.unit)) == (label, unit)


def test_a_unit_has_one_translation_unless_it_has_two_meanings():
    meanings = defaultdict(set)
    for text, form in forms("zh_CN"):
        if "." in text.context and text.english in ("px", "px/s", "rad/s", "s", "gold", "mana", "hp"):
            is_damage = text.context.endswith(("damage", "armour"))
            meanings["damage" if is_damage else text.english].add(form)
    assert (meanings["damage"], meanings["hp"]) == ({"点伤害"}, {"点生命"})
    assert {unit: words for unit, words in meanings.items() if len(words) > 1} == {}


@each_catalog
def test_two_names_in_one_list_do_not_share_a_translation(code):
    set_language(code)
    lists = [
        {entry.display_name: shipped_text(entry.display_name) for entry in table.values()}
        for table in load_content().tables().values()
    ]
    for model in (*TABLES.values(), Meta, *(section.kind for section in keys_of(Rules).values())):
        lists.append({name: info.translate(info.label) for name, info in keys_of(model).items()})
    assert [name for names in lists for name, count in Counter(names.values()).items() if count > 1] == []


def test_each_type_of_card_has_a_chinese_name():
    set_language("zh_CN")
    assert {type_name(spell) for spell in CONTENT.spells.values()} == {"动作", "修饰", "回路"}


@pytest.mark.parametrize("model", [*TABLES.values(), Meta])
def test_a_chinese_label_typed_as_a_key_gets_that_key_as_its_hint(model):
    set_language("zh_CN")
    labels = {name: info.translate(info.label) for name, info in keys_of(model).items()}
    set_language("en")  # As on the command line.
    hints = {name: key_hint(label, model) for name, label in labels.items() if not label.isascii()}
    assert hints and hints == {name: f'; did you mean "{name}"?' for name in hints}


@pytest.mark.parametrize(
    ("table", "words", "id_"),
    [
        ("enemies", "归巢线", "guardian"),
        ("abilities", "震击", "guardian_slam"),
        ("spells", "归航", "modifier_homing"),
    ],
)
def test_a_search_finds_an_entry_by_its_chinese_words(table, words, id_):
    set_language("zh_CN")
    search = Search()
    search.words = words
    assert id_ in search.matches(load_content().tables()[table])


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
