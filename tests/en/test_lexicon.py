"""The listed classes of modifiers."""

import pytest

from realizer_order_en.lexicon import CLASSES, entries, listed_classes


@pytest.mark.parametrize(
    ("modifier", "classes"),
    [
        ("wooden", ("material",)),
        ("SILVER", ("material", "colour")),
        ("Stainless  Steel", ("material",)),
        ("heart shaped", ("shape",)),
        ("women’s", ("type",)),
        ("zorbly", ()),
        ("", ()),
    ],
)
def test_the_classes_of_a_modifier(modifier, classes):
    assert listed_classes(modifier) == classes


def test_every_class_is_known_and_used():
    assert {name for classes in entries().values() for name in classes} == {*CLASSES}


def test_the_spellings_of_one_modifier_agree():
    assert {
        modifier: classes
        for modifier, classes in entries().items()
        if listed_classes(modifier) != classes
    } == {}
