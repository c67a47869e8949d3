"""Every language says all that English says. `python -m tests.tools.catalogues` updates them."""

import re
from functools import cache
from string import Formatter

import pytest

from saves.resources import rulebook
from saves.resources.catalogues import LOCALES, languages, use_language
from tests.tools.catalogues import (
    catalogue_path,
    compiled,
    forms,
    read,
    source_messages,
    untranslated,
)

TRANSLATED = sorted(folder.name for folder in LOCALES.iterdir() if folder.is_dir())
each_language = pytest.mark.parametrize("language", TRANSLATED)
in_the_source = cache(source_messages)


@cache
def catalogue_of(language):
    return read(catalogue_path(language))


def fields(text):
    return {(name, spec) for _text, name, spec, _how in Formatter().parse(text) if name is not None}


def book(language):
    use_language(language)
    return rulebook.sections()


def test_every_catalogue_is_offered_as_a_language():
    assert "ru" in TRANSLATED
    assert languages() == ("en", *TRANSLATED)


@each_language
def test_no_message_is_missing_or_stale(language):
    held = {message.id for message in catalogue_of(language) if message.id}
    assert [message for message in in_the_source() if message not in held] == []
    assert [message for message in held if message not in in_the_source()] == []
    assert list(catalogue_of(language).obsolete) == []


@each_language
def test_no_message_is_blank_or_fuzzy(language):
    assert untranslated(catalogue_of(language)) == []


@each_language
def test_every_form_of_a_message_has_the_fields_of_its_source(language):
    differing = [
        text
        for message in catalogue_of(language)
        for text in forms(message.string)
        if message.id and text and fields(text) != fields(forms(message.id)[-1])
    ]
    assert differing == []


@each_language
def test_the_compiled_catalogue_is_up_to_date(language):
    path = catalogue_path(language)
    assert path.with_suffix(".mo").read_bytes() == compiled(read(path))


@each_language
def test_the_rulebook_has_the_same_pages_and_topics(language):
    def pages(code):
        return sorted(page.name for page in (rulebook.PAGES / code).glob("*.md"))

    def outline(code):
        return [(section.opens_a_page, section.topics) for section in book(code)]

    assert pages(language) == pages("en")
    assert outline(language) == outline("en")


@each_language
def test_the_rulebook_s_tables_have_the_same_figures(language):
    def figures(code):
        rows = (re.findall(r"(?m)^\|.*", section.markdown) for section in book(code))
        return [re.findall(r"\d+", " ".join(table)) for table in rows]

    assert figures(language) == figures("en")
