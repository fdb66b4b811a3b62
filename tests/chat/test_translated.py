"""Every command is run and every button pressed, in a made-up language and in each real one."""

import gettext
import re
import string
from string import Formatter

import pytest
from simcord.results import to_discord_message

from bot.chat.framework import context, slash
from bot.features.tournaments.model.edition import Stage
from bot.render.drawing import lettering
from bot.runtime import i18n
from bot.runtime.values.phrases import meanings
from tests.backgammon.engine.situations import needs_bgsage
from tests.chat.club import buttons
from tests.chat.wording import english_in, sent

_CYRILLIC = "абцдефгхийклмнопюрстувшжыз"
_MADE_UP = str.maketrans(string.ascii_letters, _CYRILLIC + _CYRILLIC.upper())
_NEED_MORE = {"analyze"}
_NOT_PRESSED = (None, "erase", "rematch", "analyze")
"""They would end the tour, or take long."""


class MadeUp(gettext.NullTranslations):
    """English in Cyrillic letters, so that any Latin word that shows has escaped."""

    def gettext(self, text):
        made, in_code = "", False
        for literal, field, spec, _ in Formatter().parse(text):
            for part in re.split("(`)", literal):
                in_code ^= part == "`"
                made += part if in_code else part.translate(_MADE_UP)
            made += f"{{{field}:{spec}}}" if field else ""
        return made

    def ngettext(self, one, many, n):
        return self.gettext(one if n == 1 else many)

    def pgettext(self, context, text):
        return self.gettext(text)


@pytest.fixture
def made_up(club, monkeypatch):
    """Takes German's place. English stays as it is, so a sentence worded too early shows too."""
    meanings("Annehmen", ["de"])  # the typed words are read once, and must be the real German
    english = i18n.catalogue
    for module in (i18n, slash):
        monkeypatch.setattr(
            module, "catalogue", lambda code: MadeUp() if code == "de" else english(code)
        )
    for module in (context, slash):
        monkeypatch.setattr(module, "languages", lambda: ("en", "de"))


def _verb(button):
    return None if button.disabled else (button.custom_id or "").split(":")[0] or None


def _as_it_is_now(club, page):
    channel = getattr(page, "message", page).channel
    stored = club.env.backend.messages[channel.id].get(page.id)
    return stored and to_discord_message(club.env, stored)


class Tour:
    def __init__(self, club):
        self.club = club
        self.dora = club.join("Dora", moderator=True)
        self.ran, self.pressed = set(), set(_NOT_PRESSED)

    async def take(self, language):
        club, settings = self.club, self.club.core.settings
        await settings.change_config(
            club.guild.id, lambda old: old._replace(language=language, auto_review=False)
        )
        for member in club.members.values():
            await settings.change_preferences(member.id, language=language)
        # First, or its button would replace the help before a page of that is turned.
        await self._explore(self.dora, "learn")
        self.pressed.add("learn")
        await self._match()
        await self._club_life()
        await self._tournament()
        for command in club.bot.tree.walk_commands():
            left = (
                command.qualified_name
                in self.club.bot.routes.commands.keys() - _NEED_MORE - self.ran
            )
            if left and not any(option.required for option in command.parameters):
                await self._explore(self.dora, command.qualified_name)

    async def _match(self):
        club = self.club
        await self._run(self.dora, "challenge", opponent=club.bob)
        await self._run(club.bob, "accept")
        for _ in range(3):
            await club.take_turn()
        await self.dora.send(club.channel, "!move 1/24")
        player = club.on_turn(await club.table())
        for name in ("board", "position", "matches", "live", "pause"):
            await self._explore(player, name)
        await self._run(club.bob, "resign", what="match")

    async def _club_life(self):
        club = self.club
        await self._run(club.alice, "seek")
        await self._run(club.carol, "seek")
        await self._run(club.carol, "resign", what="match")
        report = await self._run(club.alice, "result", opponent=club.carol, score="7-3")
        await self._press_new_buttons(club.carol, report)

    async def _tournament(self):
        club, dora = self.club, self.dora
        card = await self._run(dora, "tournament create", name="Cup", length=1, starts="in 2 hours")
        for member in (club.alice, club.bob, club.carol):
            await self._press(member, card, "enter")
        await self._run(dora, "tournament start")
        await self._run(dora, "tournament extend", by="15m")
        edition = await club.features.tournaments.lookup.find(1)
        (fixture,) = edition.waiting
        thread = next(each for each in club.channel.threads if each.id == fixture.thread_id)
        players = [club.members[player.id] for player in edition.players(fixture)]
        invitation = club.last(thread)
        for player in players:
            await self._press(player, _as_it_is_now(club, invitation), "ready")
        await players[1].slash(thread, "resign", what="match")
        (seeded,) = {club.alice, club.bob, club.carol} - set(players)
        await self._run(dora, "tournament result", winner=seeded, loser=players[0])

    async def _run(self, member, command, /, **options):
        self.ran.add(command)
        await self.club.wait(20)
        return (await member.slash(self.club.channel, command, **options)).response

    async def _explore(self, member, command):
        await self._press_new_buttons(member, await self._run(member, command))

    async def _press(self, member, page, verb):
        self.pressed.add(verb)
        button = next(each for each in buttons(page) if _verb(each) == verb)
        return (await member.click(page, custom_id=button.custom_id)).response

    async def _press_new_buttons(self, member, page):
        while page and (new := [v for v in map(_verb, buttons(page)) if v not in self.pressed]):
            await self._press_new_buttons(member, await self._press(member, page, new[0]))
            page = _as_it_is_now(self.club, page)


async def test_nothing_escapes_translation(club, made_up, monkeypatch):
    drawn, fitted = [], lettering._fitted
    lettering.line.cache_clear()
    monkeypatch.setattr(lettering, "_fitted", lambda *how: drawn.append(how[0]) or fitted(*how))
    tour = Tour(club)
    await tour.take("de")
    assert {"help", "exercise", "lesson", "confirm result"} <= tour.pressed
    assert (await club.features.tournaments.lookup.find(1)).stage is Stage.FINISHED
    assert MadeUp().gettext("to move") in drawn
    assert english_in([*sent(club.env), *drawn], club.env) == {}


@needs_bgsage
async def test_a_review_translates_the_stand_in_for_an_erased_name(club, made_up):
    await club.finish()
    await club.core.settings.change_config(club.guild.id, lambda old: old._replace(language="de"))
    await club.features.privacy.erase(club.alice.id, 1)
    review = (await club.bob.slash(club.channel, "analyze")).response
    assert MadeUp().gettext("Anonymous") in review.content


async def test_the_list_of_commands_is_translated_but_for_its_names(club, made_up):
    def texts(entry):
        yield entry["description"], entry["description_localizations"]["de"]
        for choice in entry.get("settings", ()):
            yield choice["name"], choice["name_localizations"]["de"]
        for option in entry.get("options", ()):
            yield from texts(option)

    tree = club.bot.tree
    for command in tree.get_commands():
        entry = await command.get_translated_payload(tree, tree.translator)
        assert not entry.get("name_localizations")
        for english, translated in texts(entry):
            assert english != "…", f"/{command.name} has something with no description"
            assert translated == MadeUp().gettext(english)


@pytest.mark.parametrize("wording", [None])
@pytest.mark.parametrize("language", i18n.languages()[1:])
@pytest.mark.long
async def test_discord_accepts_every_message_in(language, club, caplog):
    await Tour(club).take(language)
    assert [record.getMessage() for record in caplog.records if record.levelname == "WARNING"] == []


async def test_a_sentence_that_bypasses_gettext_is_found(club):
    await club.alice.slash(club.channel, "help")
    texts = ["**Alice** rolls `bar/22`", "**Alice** роллс `bar/22` <#1>"]
    assert english_in(texts, club.env) == {texts[0]: "rolls"}
