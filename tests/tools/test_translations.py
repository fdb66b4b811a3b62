import gettext

import pytest
from babel.messages import Catalog, Message

from tools.translations import catalogues
from tools.translations.extraction import Untranslatable, in_commands, in_source, template

SOURCE = """
# Translators: the cube,
# and not the dice.
label = f"**{_('Double')}**"
Plural("{n} game by {name}", "{n} games by {name}", 2, name=pgettext("side", "Black"))
"""
GERMAN = {
    "Double": "Doppeln",
    "{n} game by {name}": ("{n} Spiel von {name}", "{n} Spiele von {name}"),
    "Black": "Schwarz",
}


def english(source=SOURCE):
    catalogue = Catalog()
    for message in in_source(source, "bot/x.py"):
        catalogue[message.id] = message
    return catalogue


@pytest.fixture
def po(tmp_path):
    po = catalogues.po_file("de", tmp_path)
    catalogue = catalogues.updated(po, english())
    for message in list(catalogue)[1:]:
        message.string = GERMAN[catalogues.forms(message.id)[0]]
    catalogues.write(po, catalogue)
    return po


@pytest.fixture(scope="module")
def everything():
    return template()


def test_the_bots_messages_and_commands_can_all_be_extracted(everything):
    assert "Match to {length}" in everything
    assert any(place == "/challenge.length" for m in everything for place, _ in m.locations)


def test_every_catalogue_is_complete_and_sound(everything):
    """`python -m tools.translations update` mends a stale one, and lists what to translate."""
    for language in catalogues.present():
        assert list(catalogues.problems(catalogues.po_file(language), everything)) == [], language


def test_messages_are_found_with_their_notes_plurals_and_contexts():
    assert [(m.id, m.context, m.auto_comments) for m in in_source(SOURCE, "bot/x.py")] == [
        ("Double", None, ["the cube, and not the dice."]),
        (("{n} game by {name}", "{n} games by {name}"), None, []),
        ("Black", "side", []),
    ]


@pytest.mark.parametrize("call", ['_(f"Hi {x}")', '_("a" if x else "b")', "_(x.y)", '_("Hi {x}")'])
def test_a_call_that_cannot_work_is_refused(call):
    with pytest.raises(Untranslatable, match=r"bot/x\.py:1"):
        list(in_source(call, "bot/x.py"))


def test_descriptions_and_choices_are_found_but_not_names():
    option = {"name": "home", "description": "Side", "choices": [{"name": "Left"}, {"name": "7"}]}
    found = in_commands([{"name": "set", "description": "Settings", "options": [option]}])
    assert [message.id for message in found] == ["Settings", "Side", "Left"]


def test_gettext_reads_what_was_compiled(po, tmp_path):
    assert list(catalogues.problems(po, english())) == []
    german = gettext.translation("messages", tmp_path, ["de"])
    assert german.pgettext("side", "Black") == "Schwarz"
    assert german.ngettext("{n} game by {name}", "", 3) == "{n} Spiele von {name}"


def test_changed_english_is_stale_and_missing_and_then_fuzzy(po, tmp_path):
    changed = english(SOURCE.replace("Double", "Double!"))
    assert list(catalogues.problems(po, changed)) == ["stale: 'Double'", "missing: 'Double!'"]
    catalogues.write(po, catalogues.updated(po, changed))
    assert list(catalogues.problems(po, changed)) == ["fuzzy: 'Double!'"]
    assert gettext.translation("messages", tmp_path, ["de"]).gettext("Double!") == "Double!"


def test_a_correction_that_was_not_compiled_is_noticed(po):
    po.write_text(po.read_text("utf-8").replace("Doppeln", "Verdoppeln"), "utf-8")
    assert list(catalogues.problems(po, english())) == [
        "messages.mo is not compiled from messages.po"
    ]


@pytest.mark.parametrize(
    ("source", "translation", "fault"),
    [
        ("{name} wins", ["{Name} gewinnt"], "fields differ"),
        ("{name} wins", ["Sieg"], "fields differ"),
        ("{share:.0%} won", ["{share} gewonnen"], "fields differ"),
        ("{name} wins", ["{name gewinnt"], "a brace is unpaired"),
        ("Use `/move`", ["Nutze `/zug`"], "commands differ"),
        ("**Take**", ["**Annehmen*"], "Markdown is unpaired"),
        ("Take", ["x" * 81], "longer than 80 characters"),
        (("{n} game", "{n} games"), ["{n} Spiele"], "needs 2 forms"),
        (("One game", "{n:,} games"), ["{n} Spiel", "{n} Spiele"], None),
    ],
)
def test_what_would_break_a_message_is_a_fault(source, translation, fault):
    assert list(catalogues.faults(Message(source), translation, 2)) == ([fault] if fault else [])


def test_a_description_has_100_characters():
    (source,) = in_commands([{"name": "x", "description": "y" * 90}])
    assert list(catalogues.faults(source, ["z" * 101], 2)) == ["longer than 100 characters"]
