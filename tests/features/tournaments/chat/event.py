import csv
import io

from tests.chat.club import labels


class Event:
    """A tournament in the club's channel, with an organiser who does not play."""

    def __init__(self, club):
        self.club = club
        self.host = club.join("Host")

    async def create(self, players, format="knockout", by=None, **options):
        club = self.club
        self.players = [club.join(f"Player {n}") for n in range(players)]
        options = {"name": "Cup", "format": format, "length": 1, **options}
        self.card_id = (await self.say("create", by, **options)).response.message.id
        for player in self.players:
            await player.click(self.card, label="Join")

    async def begin(self, players, format="knockout", **options):
        await self.create(players, format, **options)
        await self.say("start", options.get("by"))

    async def say(self, command, by=None, channel=None, **options):
        channel = channel or self.club.channel
        return await (by or self.host).slash(channel, f"tournament {command}", **options)

    @property
    def card(self):
        return next(m for m in self.club.channel.history() if m.id == self.card_id)

    def said(self, words, channel=None):
        history = (channel or self.club.channel).history()
        return [m for m in history if words in m.content and not m.flags.ephemeral]

    async def edition(self, number=1):
        return await self.club.features.tournaments.lookup.find(number)

    async def waiting(self, number=1):
        """The thread and the two players of each match that has yet to begin."""
        edition, threads = await self.edition(number), {t.id: t for t in self.club.channel.threads}
        return [
            (threads[f.thread_id], *(self.club.members[p.id] for p in edition.players(f)))
            for f in edition.waiting
        ]

    async def ready(self, thread, *players):
        for player in players:
            card = next(m for m in reversed(thread.history()) if "Ready" in labels(m))
            result = await player.click(card, label="Ready")
        return result

    async def first_wins(self, thread, first, second):
        await self.ready(thread, first, second)
        await second.slash(thread, "resign", what="match")

    async def rows(self, **options):
        (file,) = (await self.say("export", **options)).response.message.attachments
        return list(csv.DictReader(io.StringIO((await file.read()).decode("utf-8-sig"))))
