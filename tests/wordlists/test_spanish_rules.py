import pytest

from wordlists.spanish.derivation import (
    diminutives,
    homophones,
    inflections,
    intensives,
    looks_learned,
    plural,
    unprefixed,
)
from wordlists.spanish.stress import extend
from wordlists.spanish.verbs import Verb, with_pronouns

PENSAR = Verb(
    "pensar",
    frozenset({"piensa", "piensan", "piense", "piensen", "pensamos", "pensemos", "pensando"})
    | {"pensaba", "pensaban", "pensábamos"},
)


@pytest.mark.parametrize(
    ("host", "pronoun", "expected"),
    [
        ("comer", "lo", "comerlo"),
        ("dar", "selo", "dárselo"),
        ("oír", "lo", "oírlo"),
        ("construir", "lo", "construirlo"),
        ("cuida", "te", "cuídate"),
        ("sigue", "me", "sígueme"),
        ("cambia", "lo", "cámbialo"),
        ("envía", "lo", "envíalo"),
        ("mantén", "lo", "mantenlo"),
        ("decí", "me", "decime"),
        ("lee", "lo", "léelo"),
    ],
)
def test_a_pronoun_leaves_the_stress_where_it_was(host: str, pronoun: str, expected: str) -> None:
    assert extend(host, pronoun) == expected


def test_plurals() -> None:
    singulars = ["casa", "lápiz", "canción", "joven", "mes", "crisis", "francés", "rubí", "robot"]
    expected = [
        "casas",
        "lápices",
        "canciones",
        "jóvenes",
        "meses",
        "crisis",
        "franceses",
        "rubíes",
        "robots",
    ]
    assert list(map(plural, singulars)) == expected


@pytest.mark.parametrize(
    ("word", "small"),
    [("poco", "poquito"), ("voz", "vocecita"), ("agua", "agüita"), ("café", "cafecito"), ("pan", "panecito")],
)
def test_diminutives(word: str, small: str) -> None:
    assert small in diminutives(word, "it")


def test_superlatives() -> None:
    assert {"amabilísimo", "riquísima"} <= {*intensives("amable"), *intensives("rica")}


def test_a_prefix_doubles_the_r() -> None:
    assert list(unprefixed("antirrobo")) == ["robo"]
    assert list(unprefixed("antirobo")) == []


def test_voseo() -> None:
    assert PENSAR.voseo() == ["pensá", "pensás"]


def test_a_frequent_transitive_verb_takes_pronouns_that_agree() -> None:
    forms = with_pronouns(PENSAR, lambda _: False, transitive=True, frequent=True)
    assert {"pensarlo", "pensándoselo", "piénsalo", "piénsenlo", "pensalo", "pensadlo"} <= forms
    assert forms.isdisjoint({"pensábalo", "piénsete", "piénsase"})


def test_one_attested_pronoun_vouches_only_for_its_kind() -> None:
    forms = with_pronouns(PENSAR, {"pensarse"}.__contains__, transitive=False, frequent=True)
    assert "pensándote" in forms
    assert "pensarlo" not in forms
    assert with_pronouns(PENSAR, lambda _: False, transitive=False, frequent=True) == set()


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("pélvico", "pélvicos pélvica pélvicas"),
        ("tatuador", "tatuadores tatuadora tatuadoras"),
        ("fuiste", ""),
    ],
)
def test_inflections(word: str, expected: str) -> None:
    assert inflections(word) == expected.split()


@pytest.mark.parametrize(
    ("written", "meant"), [("exhuberante", "exuberante"), ("estubo", "estuvo"), ("conciente", "consciente")]
)
def test_a_respelling_leads_back_to_its_word(written: str, meant: str) -> None:
    assert meant in homophones(written)


def test_learned_words_are_told_by_their_ending() -> None:
    assert all(map(looks_learned, ["trotskista", "oxitocina", "ascórbico"]))
    assert not any(map(looks_learned, ["lista", "jajaja", "website"]))
