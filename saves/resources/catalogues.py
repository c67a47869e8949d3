"""Finding a language's catalogue, and making it the one in use."""

import gettext
import locale
import os
from functools import cache
from pathlib import Path

from core.wording.language import Reader, reader

LOCALES = Path(__file__).with_name("locales")
DOMAIN = "getaway"


@cache
def languages() -> tuple[str, ...]:
    """English, and every language that has a compiled catalogue."""
    return "en", *sorted(path.parts[-3] for path in LOCALES.glob(f"*/LC_MESSAGES/{DOMAIN}.mo"))


def catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, LOCALES, [language], fallback=True)


def use_language(language: str) -> None:
    """Use a language from now on. `auto` follows the locale."""
    chosen = reader_of(language)
    reader.language, reader.catalogue = chosen.language, chosen.catalogue


def reader_of(language: str, *, metric: bool = False) -> Reader:
    language = _from_locale() if language == "auto" else language
    return Reader(language, catalogue(language), metric)


def _system_locale() -> str:
    try:
        return locale.getlocale()[0] or ""
    except ValueError:  # A name that Python cannot take apart, such as en-150, will do as it is.
        return locale.setlocale(locale.LC_CTYPE)


def _from_locale() -> str:
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    wanted = next(filter(None, map(os.environ.get, variables)), None) or _system_locale()
    codes = (name[:2].lower() for name in wanted.split(":"))
    return next((code for code in codes if code in languages()), "en")
