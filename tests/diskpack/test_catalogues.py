"""Each catalogue has every message in the code, whole, and no other. `make words` updates them."""

import re

import pytest

from diskpack.common import words
from tools.catalogues import messages_in_code

each_language = pytest.mark.parametrize("language", words.languages()[1:])


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def places(catalogue):
    return {
        (each.context, *forms(each.id), file)
        for each in catalogue
        for file, _ in each.locations or [(None, 0)]
        if each.id
    }


def fixed_parts(text):
    """Placeholders, tags, and any percent sign that formatting would stumble on."""
    return sorted(re.findall(r"%\(\w+\)s|%%|%|</?\w[^>]*>", text))


@each_language
def test_no_entry_is_missing_or_stale(language):
    assert places(words.catalogue(language)) == places(messages_in_code())


@each_language
def test_every_entry_is_translated_with_its_placeholders(language):
    catalogue = words.catalogue(language)
    assert not catalogue.obsolete
    for entry in list(catalogue)[1:]:
        expected = fixed_parts(forms(entry.id)[-1])
        assert "%" not in expected, entry.id
        assert not entry.fuzzy, entry.id
        assert len(forms(entry.string)) == (catalogue.num_plurals if entry.pluralizable else 1)
        for text in forms(entry.string):
            assert text, entry.id
            assert fixed_parts(text) == expected, entry.id


@pytest.mark.parametrize(
    ("wanted", "chosen"),
    [(["ru", "en"], "ru"), (["en", "ru_RU"], "ru"), ([None, "ru-RU"], "ru"), (["tlh"], "en")],
)
def test_the_language_is_the_first_with_a_catalogue(wanted, chosen):
    assert words.choose_language(*wanted) == chosen
