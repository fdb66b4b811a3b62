"""A simulated server with the real bot in it, and the things that its members do."""

import random

import discord
from simcord.builders import UserHandle
from simcord.results import to_discord_message

from bot.app import create_bot
from bot.backgammon.rules import OFF, VARIANTS, Phase, Position, Variant, legal_plays
from bot.runtime.scheduler import BEAT
from bot.runtime.uptime import Time
from tests.moves import typed

HOUR, DAY = 3600, 24 * 3600


def buttons(message):
    message = getattr(message, "message", message)
    return [button for row in message.components for button in row.children]


def labels(message):
    return [button.label for button in buttons(message)]


def refusal(result):
    """The text of a private answer."""
    assert result.response.ephemeral, result.response.content
    return result.response.content


class Wall:
    """simcord's clock runs every timer on the way, so long waits are added on the side."""

    skipped = 0.0
    wrong_by = 0.0

    def monotonic(self):
        return discord.utils.utcnow().timestamp() + self.skipped

    def time(self):
        return Time(lambda: self.monotonic() + self.wrong_by, self.monotonic)


class Club:
    def __init__(self, env, wall, monkeypatch):
        self.env = env
        self.wall = wall
        self._monkeypatch = monkeypatch
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("backgammon")
        self.members = {}
        self.alice, self.bob, self.carol = map(self.join, ("Alice", "Bob", "Carol"))
        self.random = random.Random(1)

    def join(self, name, *, moderator=False, nick=None, guild=None):
        guild = guild or self.guild
        permissions = discord.Permissions(manage_guild=True)
        roles = [guild.create_role("mods", permissions=permissions)] if moderator else []
        member = guild.add_member(self.env.create_user(name), roles=roles, nick=nick)
        self.members[member.id] = member
        return member

    @property
    def bot(self):
        return self.env.bot

    @property
    def core(self):
        return self.bot.core

    @property
    def features(self):
        return self.core.features

    @property
    def computer(self):
        return UserHandle(self.env, self.env.backend.bot_user)

    def set_up(self, mine, theirs=None, checkers=15):
        """Makes "nackgammon" start from this position, with `mine` for Black."""
        start = Position.of(mine, mine if theirs is None else theirs, checkers)
        self._monkeypatch.setitem(VARIANTS, "nackgammon", Variant("nackgammon", start))
        return {"variant": "nackgammon"}

    def last(self, channel=None):
        """The bot's latest message that everyone can see."""
        stored = self.env.backend.messages[(channel or self.channel).id]
        for message in reversed(stored.values()):
            if message.author_id == self.bot.user.id and not message.is_ephemeral:
                return to_discord_message(self.env, message)
        return None

    def count(self, channel=None):
        return len(self.env.backend.messages[(channel or self.channel).id])

    def pinged(self, message):
        return self.env.backend.get_message(message.channel.id, message.id).ping_user_ids

    async def table(self, channel=None):
        number = await self.core.matches.latest_in((channel or self.channel).id, ended=False)
        return await self.core.matches.table(number)

    async def start(self, black=None, white=None, channel=None, **terms):
        black, white, channel = black or self.alice, white or self.bob, channel or self.channel
        card = await black.slash(channel, "challenge", opponent=white, **terms)
        await white.click(card.response, label="Accept")
        return await self.table(channel)

    async def finish(self, winner=None, loser=None, channel=None, **terms):
        """A match that the loser resigns at once."""
        loser, channel = loser or self.bob, channel or self.channel
        await self.start(winner, loser, channel, **terms)
        await loser.slash(channel, "resign", what="match")
        return await self.table(channel)

    async def erase(self, member):
        warning = (await member.slash(self.channel, "privacy", action="erase")).response
        await member.click(warning, label="Erase everything")

    def on_turn(self, table):
        return self.members[table.seats[table.to_act].id]

    def choose(self, table, *, hurry=False):
        """A command and its notation, for whoever must act. A hurried game is half as long."""
        game = table.match.game
        if game.phase is Phase.DOUBLED:
            return "take", None
        if game.phase is Phase.TO_ROLL:
            return "roll", None
        plays = legal_plays(game.position, game.dice)
        play = min(plays, key=_delay) if hurry else self.random.choice(plays)
        return "move", typed(game, play.steps)

    async def take_turn(self, channel=None, *, hurry=False):
        channel = channel or self.channel
        table = await self.table(channel)
        name, notation = self.choose(table, hurry=hurry)
        options = {"notation": notation} if notation else {}
        result = await self.on_turn(table).slash(channel, name, **options)
        assert (await self.table(channel)).version > table.version, result.response.content
        return result

    async def play_out(self, channel=None):
        while (table := await self.table(channel)).is_open:
            await self.take_turn(channel, hurry=True)
        return table

    async def wait(self, seconds):
        """Lets time pass with the bot up."""
        if seconds > BEAT:
            self.core.uptime.expect_wake_up(seconds)
            self.wall.skipped += seconds - BEAT
        await self.env.advance_time(min(seconds, BEAT))

    async def restart(self, down_for=0):
        await self.bot.close()
        self.wall.skipped += down_for
        await self.env.restart_bot(create_bot())

    async def forge(self, member, custom_id, channel=None):
        """A click on a button that the bot never sent."""
        channel = channel or self.channel
        bait = await self.bot.get_partial_messageable(channel.id).send(
            "bait", view=_view(custom_id)
        )
        return await member.click(bait, custom_id=custom_id)


def _view(custom_id):
    view = discord.ui.View()
    view.add_item(discord.ui.Button(label="forged", custom_id=custom_id))
    view.stop()
    return view


def _delay(play):
    """Hits and checkers that linger at the back are what make a random game long."""
    hits = sum(step.hit for step in play.steps)
    return hits, -play.result.mine[OFF], -sum(step.source for step in play.steps)
