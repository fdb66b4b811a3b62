"""Every button's word and every option's choice can be typed, in English and in translation.

The words come from the source and the catalogues, so a new feature adds nothing here. The `club`
fixture also checks each set of buttons that any test makes the bot send.
"""

import ast
import random
import re
from collections import defaultdict
from pathlib import Path

import discord
import pytest

import bot
from bot.backgammon.rules import Win
from bot.chat.commands import ending
from bot.chat.framework.post import Button, Post
from bot.chat.framework.routes import Cost, Route
from bot.chat.typed.buttons import words_on
from bot.chat.typed.options import choices_in_english
from bot.matches.model.conditions import HOUR
from bot.matches.service.challenge_options import ChallengeOptions
from bot.narration.lessons import LESSONS, topic_named
from bot.runtime.errors import Refusal
from bot.runtime.i18n import catalogue, languages, speaking
from bot.runtime.values.phrases import meanings
from tests.chat.typable import untypable


def _labels_in_the_source():
    """The text of each `_()` that is given to a function for buttons, or is named `label`."""
    for path in Path(bot.__file__).parent.rglob("*.py"):
        if "Button" not in (source := path.read_text(encoding="utf-8")):
            continue
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Call) and "button" in ast.unparse(node.func).lower():
                holders = node.args[:1]
            elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "label":
                holders = [node.value]
            else:
                continue
            for call in (each for holder in holders for each in ast.walk(holder)):
                if isinstance(call, ast.Call) and ast.unparse(call.func) == "_":
                    yield call.args[0].value


@pytest.fixture(scope="module")
def labels():
    return sorted(set(_labels_in_the_source()))


def shown(label, language):
    return catalogue(language).gettext(label).format_map(defaultdict(lambda: 3))


@pytest.mark.parametrize("language", languages())
def test_every_label_is_known_by_its_english_and_its_translation(labels, language):
    assert {"Accept", "Join", "Rematch"} <= set(labels)
    for label in labels:
        forms = shown(label, "en"), shown(label, language)
        for typed, on_the_button in [(one, other) for one in forms for other in forms]:
            assert meanings(typed.lower(), [language]) & words_on(on_the_button), typed


@pytest.mark.parametrize("language", languages())
def test_a_label_with_a_number_is_known_with_and_without_it(language):
    with speaking(language):
        label = ending._label(Win.GAMMON, 4, offer=False)
    english = ending._label(Win.GAMMON, 4, offer=False)
    for typed in (english, english.partition("(")[0], label, re.split("[(（]", label)[0]):
        assert meanings(typed, [language]) & words_on(label), typed


async def test_any_words_after_a_command_are_read_or_refused(club):
    """The `club` fixture fails on any error that is logged."""
    pieces = [
        '""',
        "„",
        "name:",
        "length",
        "7",
        "-1",
        "<@1>",
        "nack",
        "Tavli",
        "2 days",
        "：",
        "on",
    ]
    chance = random.Random(1)
    for command in ("tournament create", "tournament extend", "preferences", "challenge", "stats"):
        for _ in range(5):
            text = " ".join([f"!{command}", *chance.choices(pieces, k=3)])
            sent = await club.alice.send(club.channel, text)
            assert club.last().id > sent.id and "went wrong" not in club.last().content, text
    await club.bob.send(club.channel, "!preferences Tutor on")
    assert (await club.core.settings.preferences(club.bob.id)).tutor


def test_two_buttons_with_one_word_are_reported():
    assert ("de", "Annehmen") in untypable(("Accept", "Take"))


@pytest.mark.parametrize("wording", [None])
async def test_typing_a_label_presses_its_button(club, labels):
    """The languages take turns, and so do the English word and the translated one."""
    pressed = []

    async def probe(ctx, number: int):
        pressed.append(labels[number])

    club.bot.routes.buttons["probe"] = Route(probe, Cost.PLAY, private=False)
    channel = club.bot.get_partial_messageable(club.channel.id)
    for number, label in enumerate(labels):
        language = languages()[number % len(languages())]
        await club.core.settings.change_config(
            club.guild.id, lambda old, language=language: old._replace(language=language)
        )
        button = Button.of(shown(label, language), "probe", None, number)
        await channel.send(**Post("bait", rows=[[button]]).to_send())
        await club.alice.send(club.channel, "!" + shown(label, language if number % 2 else "en"))
    assert pressed == labels


async def test_every_choice_is_read_in_every_language(club):
    commands = club.bot.tree.walk_commands()
    slash = [each for each in commands if isinstance(each, discord.app_commands.Command)]
    choices = [(c, p, choice) for c in slash for p in c.parameters for choice in p.choices]
    assert len(choices) > 50
    for command, parameter, choice in choices:
        for language in languages():
            typed = catalogue(language).gettext(choice.name)
            read = choices_in_english(typed, [parameter], ["en", language])
            is_english = typed in [each.value for each in parameter.choices]  # which then wins
            assert read == (typed if is_english else str(choice.value)), (command.name, typed)
    assert [topic_named(key) for key in LESSONS] == list(LESSONS)


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        *[("time_limit:1h30m", 1.5), ("1.5h", 1.5), ("1,5 Stunden", 1.5), ("1 week", 168)],
        *[("１２ｈ", 12), ("time limit 1 hour 30 minutes", 1.5)],
    ],
)
def test_a_typed_challenge_reads_a_time_limit_as_the_slash_command_does(typed, hours):
    options = ChallengeOptions.from_words(f"{typed} 11".split())
    assert (options.time_limit, options.length) == (hours * HOUR, 11)


@pytest.mark.parametrize("typed", ["clock 5m", "clock:5m", "clock 5"])
def test_half_a_clock_is_no_time_limit(typed):
    with pytest.raises(Refusal, match="free seconds each turn"):
        ChallengeOptions.from_words(typed.split())
