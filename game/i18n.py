"""The language that the game shows, and its texts in that language."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

LANGUAGES = {"en": "English", "zh_CN": "简体中文"}  # Each under its own name for itself.
SOURCE_LANGUAGE = "en"
DATA_CONTEXT = "data"  # Keeps a mod's card called "Save" apart from the button.

_language = SOURCE_LANGUAGE
_translations = NullTranslations()


def language() -> str:
    """The code of the language in force. A cache of anything that holds words is keyed on it."""
    return _language


def set_language(code: str) -> None:
    global _language, _translations
    if code not in LANGUAGES:
        raise ValueError(f"{code!r} should be one of {', '.join(LANGUAGES)}")
    _language, _translations = code, _compiled(code)


@contextmanager
def in_english() -> Iterator[None]:
    """For messages that go to the command line, whatever language is being drawn."""
    chosen = _language
    set_language(SOURCE_LANGUAGE)
    try:
        yield
    finally:
        set_language(chosen)


def system_language(preferred: Iterable[str] = ()) -> str:
    """The first that the game speaks of `preferred`, such as "zh", and then of the environment's locale.

    Windows and macOS set no such variables: there, pass the languages of `pygame.system.get_pref_locales()`.
    """
    from babel.core import default_locale

    spoken = {code.partition("_")[0]: code for code in LANGUAGES}
    for wish in (*preferred, default_locale("LC_MESSAGES") or ""):
        if code := spoken.get(wish.partition("_")[0]):
            return code
    return SOURCE_LANGUAGE


def catalog_path(code: str) -> Path:
    return Path(__file__).with_name("locale") / f"{code}.po"


@cache
def _compiled(code: str) -> NullTranslations:
    if code == SOURCE_LANGUAGE:
        return NullTranslations()
    from babel.messages import mofile, pofile  # Only now, so that English never waits for it.

    compiled = BytesIO()
    with catalog_path(code).open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file))
    compiled.seek(0)
    return GNUTranslations(compiled)


def _(text: str) -> str:
    return _translations.gettext(text) if text else ""  # To gettext, "" names the catalog's header.


def ngettext(one: str, several: str, count: int) -> str:
    return _translations.ngettext(one, several, count)


def pgettext(context: str, text: str) -> str:
    """For an English word that has several meanings."""
    return _translations.pgettext(context, text)


def N_(text: str) -> str:
    """Marks a constant for the catalog. Pass it to `_` when it is shown."""
    return text


def shipped_text(text: str) -> str:
    """A text from data: translated if the game ships it, and otherwise as its author typed it."""
    return _translations.pgettext(DATA_CONTEXT, text)
