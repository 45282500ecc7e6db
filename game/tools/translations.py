"""Brings each language's catalog up to date: `python -m game.tools.translations`."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog, extract, pofile

from game import i18n
from game.content.catalog import TABLES, load_content
from game.content.schema.campaign import Rules
from game.content.schema.keys import Entry, Named, keys_of
from game.content.schema.scenario import Scenario
from game.content.schema.spell import TYPE_NAMES
from game.scenario.shipped import shipped_scenario
from game.storage import shipped

# The schemas whose keys the designer shows.
_DESIGNED: tuple[type[Entry], ...] = (*TABLES.values(), Rules, Scenario)
_SYMBOLS = ("×", "°")  # Units that are the same in every language.
_HEADER = """\
# Spellforge's texts. docs/languages.md has the glossary, and the command that updates this file.
msgid ""
msgstr ""
"Language: {code}\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: {plurals}\\n"

"""


class Text(NamedTuple):
    """What identifies an entry of a catalog."""

    context: str
    english: str
    plural: str = ""


def _in_source() -> Iterator[Text]:
    for path in Path(i18n.__file__).parent.rglob("*.py"):
        for _line, words, _comments, context in extract.extract_from_file("python", path):
            yield Text(context or "", *((words,) if isinstance(words, str) else words))


def _in_data() -> Iterator[str]:
    for table in load_content().tables().values():
        for entry in table.values():
            if isinstance(entry, Named):
                yield from (entry.display_name, entry.description)
                yield from (getattr(entry, name, "") for name in ("title", "banner"))
    for path in shipped("data", "scenarios").glob("*.json"):
        scenario = shipped_scenario(path.stem)
        yield scenario.title
        yield from (caption.text for caption in scenario.captions)
        if goal := scenario.goal:
            yield from (goal.task, goal.then, goal.ready, goal.moral, goal.hint, goal.summary)
            yield from (tip.text for tip in goal.tips)


def _in_schema(model: type[Entry]) -> Iterator[Text]:
    for info in keys_of(model).values():
        if issubclass(info.kind, Entry):
            if model is Rules:
                yield Text(info.context, info.label)
            if info.name not in ("script", "tips"):  # The designer does not show the keys of these.
                yield from _in_schema(info.kind)
            continue
        unit = "" if info.unit in _SYMBOLS else info.unit
        yield from (Text(info.context, words) for words in (info.label, info.help, unit, *info.choices))
        yield from (Text("choice", kind) for kind in info.only)


def shown_texts() -> set[Text]:
    """Returns every text that the game can show."""
    texts = {*_in_source(), *(Text(i18n.DATA_CONTEXT, words) for words in _in_data())}
    texts.update(Text("choice", name) for name in TYPE_NAMES)
    for model in _DESIGNED:
        texts.update(_in_schema(model))
    return {text for text in texts if text.english}


def read_catalog(code: str) -> dict[Text, str | tuple[str, ...]]:
    """Returns each text's translation. A missing one is empty, and a plural is a tuple of forms."""
    with i18n.catalog_path(code).open("rb") as file:
        catalog = pofile.read_po(file, abort_invalid=True)
    found: dict[Text, str | tuple[str, ...]] = {}
    for message in catalog:
        if message.id:
            words = (message.id,) if isinstance(message.id, str) else message.id
            string = message.string or ""
            found[Text(message.context or "", *words)] = string if isinstance(string, str) else tuple(string)
    return found


def write_catalog(code: str, translations: dict[Text, str | tuple[str, ...]]) -> None:
    """Writes the entries sorted, with no dates or line numbers, so that two people's changes merge."""
    catalog = Catalog(locale=code)
    for text, translation in sorted(translations.items(), key=lambda item: item[0]):
        words = (text.english, text.plural) if text.plural else text.english
        catalog.add(words, translation or None, context=text.context or None).flags.clear()
    body = BytesIO()
    pofile.write_po(body, catalog, width=0, omit_header=True)
    header = _HEADER.format(code=code, plurals=catalog.plural_forms)
    i18n.catalog_path(code).write_bytes(header.encode() + body.getvalue().rstrip() + b"\n")


def main() -> None:
    texts = shown_texts()
    for code in i18n.LANGUAGES:
        if code == i18n.SOURCE_LANGUAGE:
            continue
        known = read_catalog(code) if i18n.catalog_path(code).exists() else {}
        write_catalog(code, {text: known.get(text, "") for text in texts})
        lacking = [text for text in sorted(texts) if not any(known.get(text, ""))]
        print(f"{i18n.catalog_path(code)}: {len(texts)} texts, {len(lacking)} to translate")
        for text in lacking:
            print(f"  {text.context}: {text.english}" if text.context else f"  {text.english}")


if __name__ == "__main__":
    main()
