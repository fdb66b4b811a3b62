"""The simulated server: who is in it, where they can go, and what has happened so far.

Regulars use the public channels. Hermits use only secret ones, which no regular can view, so
nothing that hermits do may ever reach a regular.
"""

import random
import sqlite3
from contextlib import closing, contextmanager
from itertools import count

import discord
from simcord.backend.access import can_access_channel
from simcord.builders import ChannelHandle

from tests.simulation.witness import Witness

_REGULARS, _HERMITS = 5, 3
_PUBLIC_CHANNELS, _SECRET_CHANNELS = 4, 2


class Server:
    def __init__(self, club, seed, monkeypatch):
        self.club = club
        self.backend = club.env.backend
        self.chance = random.Random(seed)
        self.story = []
        """What has happened, a line at a time, for the report of a failure."""
        self.witness = Witness(self.backend, self.story, monkeypatch)
        self.regulars, self.hermits, self.moderators, self.erased = [], [], [], []
        self.leaving = None
        """Someone who is erasing their data in this step, and whom nobody else names meanwhile."""
        self.secret_words, self.public_titles = set(), set()
        self.repairs = {}
        """For each channel that is hidden or locked, the call that puts it right."""
        self._secret_rooms = set()
        self._numbers = count(101)
        self._database = club.bot.settings.database_path.resolve()
        self._hermit_role = club.guild.create_role("hermits")
        self._moderator_role = club.guild.create_role(
            "moderators", permissions=discord.Permissions(manage_guild=True)
        )
        for hermit, size in ((False, _REGULARS), (True, _HERMITS)):
            for place in range(size):
                self.add_member(hermit=hermit, moderator=place == 0)
        for secret in [False] * (_PUBLIC_CHANNELS - 1) + [True] * _SECRET_CHANNELS:
            self.add_channel(secret=secret)

    def new_name(self, kind):
        """Return a name that is part of no other, so that a search for it finds only it."""
        return f"{kind}{next(self._numbers)}x"

    def add_member(self, *, hermit, moderator):
        user = self.club.env.create_user(self.new_name("Hermit" if hermit else "Regular"))
        roles = [self._hermit_role] * hermit + [self._moderator_role] * moderator
        member = self.club.guild.add_member(user, roles=roles)
        (self.hermits if hermit else self.regulars).append(member)
        self.moderators += [member] * moderator

    def replace_member(self, member):
        """Take a member out of the simulation for good, and bring in a new one of their kind."""
        hermit = member in self.hermits
        (self.hermits if hermit else self.regulars).remove(member)
        self.add_member(hermit=hermit, moderator=member in self.moderators)

    def add_channel(self, *, secret):
        guild, overwrites = self.club.guild, {}
        if secret:
            allowed = discord.PermissionOverwrite(view_channel=True)
            overwrites = {self._hermit_role: allowed, self.club.computer: allowed}
            overwrites[guild.default_role] = discord.PermissionOverwrite(view_channel=False)
        channel = guild.create_text_channel(self.new_name("room"), overwrites=overwrites)
        if secret:
            self._secret_rooms.add(channel.id)

    def channels(self):
        """List the channels and threads that exist."""
        found = [c for c in self.backend.channels.values() if c.guild_id == self.club.guild.id]
        return [ChannelHandle(self.club.env, self.club.guild, channel) for channel in found]

    @property
    def secret_channel_ids(self):
        """The secret channels and their threads, deleted or not."""
        rooms = self._secret_rooms
        return rooms | {
            thread for thread, parent in self.witness.parents.items() if parent in rooms
        }

    @property
    def is_troubled(self):
        return bool(self.repairs or any(fault["times"] for fault in self.backend.faults))

    def is_secret(self, channel):
        return channel.id in self.secret_channel_ids

    def people_in(self, channel):
        """List those who use a channel."""
        circle = self.hermits if self.is_secret(channel) else self.regulars
        return [one for one in circle if can_access_channel(self.club.env, channel.id, one)]

    def pick_channel(self):
        return self.chance.choice([one for one in self.channels() if self.people_in(one)])

    @contextmanager
    def unheard(self):
        """Keep the block's gateway events from the bot."""
        listeners = self.backend.subscribers[:]
        self.backend.subscribers.clear()
        yield
        self.backend.subscribers.extend(listeners)

    def tell(self, line):
        self.story.append(line)

    def database(self):
        """Open the bot's database, to read only."""
        return closing(sqlite3.connect(f"{self._database.as_uri()}?mode=ro", uri=True))

    def rows(self, sql, *parameters):
        with self.database() as database:
            return database.execute(sql, parameters).fetchall()
