"""The language that the game shows, and its texts in that language."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

LANGUAGES = {"en": "English", "zh_CN": "简体中文"}  # Each name is written in its own language.
SOURCE_LANGUAGE = "en"
DATA_CONTEXT = "data"  # The gettext context of data, so a card called "Save" is not the button "Save".

_language = SOURCE_LANGUAGE
_translations = NullTranslations()


def language() -> str:
    """Returns the code of the current language. Any cache of translated text must have this in its key."""
    return _language


def set_language(code: str) -> None:
    global _language, _translations
    if code not in LANGUAGES:
        raise ValueError(f"{code!r} should be one of {', '.join(LANGUAGES)}")
    _language, _translations = code, _compiled(code)


@contextmanager
def in_english() -> Iterator[None]:
    """Switches to English inside the block. Command-line messages are always in English."""
    chosen = _language
    set_language(SOURCE_LANGUAGE)
    try:
        yield
    finally:
        set_language(chosen)


def system_language(preferred: Iterable[str] = ()) -> str:
    """Returns the first supported language in `preferred` (such as "zh"), or else the locale's language.

    The locale comes from environment variables, which Windows and macOS do not set. On those systems, pass
    the languages from `pygame.system.get_pref_locales()`.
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
    from babel.messages import mofile, pofile  # A late import, because English does not need it.

    compiled = BytesIO()
    with catalog_path(code).open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file))
    compiled.seek(0)
    return GNUTranslations(compiled)


def _(text: str) -> str:
    return _translations.gettext(text) if text else ""  # gettext("") would return the catalog's header.


def ngettext(one: str, several: str, count: int) -> str:
    return _translations.ngettext(one, several, count)


def pgettext(context: str, text: str) -> str:
    """Translates an English word that has several meanings. `context` says which one is meant."""
    return _translations.pgettext(context, text)


def in_every_language(context: str, text: str) -> set[str]:
    """Returns the text as each language shows it, whichever one is current."""
    return {_compiled(code).pgettext(context, text) for code in LANGUAGES}


def N_(text: str) -> str:
    """Marks a constant for the catalog. Pass it to `_` when it is shown."""
    return text


def shipped_text(text: str) -> str:
    """Translates a text from the game's own data files. Any other text is returned unchanged."""
    return _translations.pgettext(DATA_CONTEXT, text)
