"""What must hold whatever members do. Each check yields a sentence for each problem it finds."""

import re

from simcord.results import InteractionResult

from tests.chat.club import DAY, labels
from tests.fresh_ratings import wrong_ratings


def every_request_is_answered(server, step):
    for request, result in step.sent:
        if not isinstance(result, InteractionResult):
            continue
        record = result._interaction
        if record.channel_id not in server.backend.channels:
            continue
        if not result.acknowledged:
            yield f"No answer came to: {request.words}"
        elif record.loading and result.response:
            yield f"The bot is thinking for ever about: {request.words}"
        elif not (step.sightings or result.modal or step.troubled):
            yield f"Only silence came after: {request.words}"


def nothing_secret_is_shown(server, step):
    """Regulars learn nothing of the hermits' matches, and nobody sees the seed of an open one."""
    secret_channels = server.secret_channel_ids
    seeds = [
        seed.hex() for (seed,) in server.rows("SELECT seed FROM matches WHERE status = 'playing'")
    ]
    for number, channel_id in server.rows("SELECT id, channel_id FROM matches"):
        if channel_id in secret_channels:
            server.secret_words.add(f"#{number}")
    # In "Cup101x #2", the number is an edition's and not a match's.
    secrets = re.compile(
        "|".join(rf"(?<!\dx ){word}\b" for word in [*server.secret_words, *secret_channels])
    )
    # A moderator may see who played each rated match, so as to void it.
    entitled = {member.id for member in server.moderators}
    for sighting in step.sightings:
        if any(seed in sighting.text for seed in seeds):
            yield f"The seed of an open match was shown: {sighting.text}"
        if sighting.channel_id in secret_channels or sighting.reader_id in entitled:
            continue
        if secret := secrets.search(sighting.text):
            yield f"The secret {secret[0]} was shown in public: {sighting.text}"
        if any(hermit.id in sighting.pinged for hermit in server.hermits):
            yield f"A hermit was pinged in public: {sighting.text}"


def nothing_erased_is_shown(server, step):
    """An old button may still hold a member's ID, which may be repeated to whoever presses it."""
    for member in step.erased_before:
        presses = [request for request, _ in step.sent if f":{member.id}" in request.words]
        pressers = {request.presser_id for request in presses} - {None}
        for sighting in step.sightings:
            is_echo = sighting.reader_id in pressers
            if member.name in sighting.text or (str(member.id) in sighting.text and not is_echo):
                yield f"{member.name} is erased, and was shown: {sighting.text}"


def nothing_erased_is_kept(server, step):
    if not server.erased:
        return
    traces = re.compile("|".join(f"{member.name}|{member.id}" for member in server.erased))
    with server.database() as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        for (table,) in tables:
            if trace := traces.search(str(database.execute(f"SELECT * FROM {table}").fetchall())):
                yield f"{trace[0]} is erased, and is still in the table {table}"


def ratings_equal_a_fresh_calculation(server, step):
    with server.database() as database:
        yield from wrong_ratings(database)


def a_pairing_agrees_with_its_real_board(server, step):
    """The tournament and the ratings have the same winner."""
    for (number,) in server.rows(
        """SELECT m.id FROM pairings p JOIN matches m ON m.id = match_id
           JOIN tournaments t ON t.id = p.tournament_id
           LEFT JOIN entrants e ON (e.tournament_id, e.seed) = (t.id, p.winner)
           WHERE origin = 'real board' AND status = 'finished'
           AND (e.player_id IS NOT iif(m.winner, white_id, black_id) OR m.rated <> t.rated)"""
    ):
        yield f"Match {number} and its pairing disagree"


def chouette_scores_add_up_to_zero(server, step):
    for number, total in server.rows(
        "SELECT m.id, sum(value) FROM matches m, json_each(chouette, '$.scores') GROUP BY m.id"
    ):
        if total:
            yield f"The scores of chouette {number} add up to {total}"


def only_unrated_moves_are_taken_back_and_no_roll_changes(server, step):
    for number, rated in server.rows(
        """SELECT DISTINCT id, rated FROM matches JOIN actions ON match_id = id
           WHERE cause = 'taken back'"""
    ):
        if rated:
            yield f"A move was taken back in rated match {number}"
        game, due = [], []
        for cause, color, kind, detail in server.rows(
            "SELECT cause, color, kind, detail FROM actions WHERE match_id = ? ORDER BY version",
            number,
        ):
            if kind == "roll" and color is None:
                game, due = [], []
            elif cause == "taken back":
                while (struck := game.pop()) != ("player", color, "move", detail):
                    due[:0] = [struck[1:]] * (struck[2] == "roll")
            else:
                if kind == "roll" and due and due.pop(0) != (color, kind, detail):
                    yield f"A roll changed after a take-back in match {number}"
                game.append((cause, color, kind, detail))


def an_upload_counts_once_in_a_record(server, step):
    for (player_id,) in server.rows(
        """SELECT player_id FROM claims JOIN reviews ON id = review_id
           GROUP BY player_id, server_id, moves HAVING count(*) > 1"""
    ):
        yield f"One match counts twice for {player_id}"


def an_uploads_drills_follow_its_claim(server, step):
    for (review_id,) in server.rows(
        """SELECT id FROM drill_sources JOIN reviews ON id = review_id
           LEFT JOIN claims c USING (player_id, review_id, color)
           WHERE digest NOTNULL AND c.variant ISNULL"""
    ):
        yield f"Upload {review_id} gives drills from a side that is not claimed"


def nothing_is_logged_as_an_error(server, step):
    for record in step.errors:
        yield f"An error was logged: {record}"


AFTER_EVERY_STEP = (
    nothing_is_logged_as_an_error,
    every_request_is_answered,
    nothing_secret_is_shown,
    nothing_erased_is_shown,
    nothing_erased_is_kept,
    ratings_equal_a_fresh_calculation,
    chouette_scores_add_up_to_zero,
    a_pairing_agrees_with_its_real_board,
    an_upload_counts_once_in_a_record,
    an_uploads_drills_follow_its_claim,
    only_unrated_moves_are_taken_back_and_no_roll_changes,
)


def match_has_its_board(server, channel, number):
    """The channel shows the match as it stands, with buttons, though nobody has asked for it."""
    ((version,),) = server.rows("SELECT count(*) FROM actions WHERE match_id = ?", number)
    # A stop is in the log, but gets no board of its own.
    stop = "SELECT 1 FROM actions WHERE match_id = ? AND version = ? AND detail = 'last game'"
    current = f"({version}|{version - len(server.rows(stop, number, version))})"
    public = [m for m in server.backend.messages[channel.id].values() if not m.is_ephemeral]
    if not any(re.search(rf"'\w+:{number}:{current}\b", str(m.components)) for m in public):
        yield f"The board of match {number} is missing, or out of date"


async def match_plays_on(server, channel, number):
    """Someone can act in the match, with only what `/board` and the list of moves offer."""
    progress = "SELECT status, (SELECT count(*) FROM actions WHERE match_id = m.id) FROM matches m"
    before = server.rows(f"{progress} WHERE id = ?", number)
    for member in server.people_in(channel):
        await member.slash(channel, "board")
        plays = await member.autocomplete(channel, "move", "notation", "") or []
        moves = [("move", {"notation": play["value"]}) for play in plays[:1]]
        # While a match waits for a roll, the listed plays may be those of an open puzzle.
        for command, options in [*moves, ("roll", {}), ("take", {}), ("decline", {})]:
            answer = (await member.slash(channel, command, **options)).response
            if answer and answer.content == "Do you mean to play this?":  # asked of a teammate
                answer = (await member.click(answer, label=labels(answer)[0])).response
            for label in {"Confirm", "Play it anyway"} & set(labels(answer) if answer else ()):
                await member.click(answer, label=label)
            if server.rows(f"{progress} WHERE id = ?", number) != before:
                return
    if server.rows("SELECT 1 FROM matches WHERE id = ? AND origin = 'vote'", number):
        await server.club.wait(DAY)  # for the vote to close, at either pace
        if server.rows(f"{progress} WHERE id = ?", number) != before:
            return
    yield f"Nobody can play on in match {number}"


STILL_GOING = {
    "Match": "SELECT id FROM matches WHERE status IN ('offered', 'playing')",
    "Tournament": """SELECT id FROM tournaments WHERE stage = 'running' AND repeat ISNULL
                     AND NOT real_boards""",  # which have no deadlines
}
"""What must come to an end once its players have given up or gone away."""


def everything_has_ended(server):
    for kind, sql in STILL_GOING.items():
        for (number,) in server.rows(sql):
            yield f"{kind} {number} never ends"
