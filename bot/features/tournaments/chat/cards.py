"""A tournament's one message: a card to join, and then its bracket or table."""

import asyncio
from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat.framework.markup import LONGEST_MESSAGE, bold, length, plain, relative, small
from bot.chat.framework.post import Button, Post, Upload
from bot.features.tournaments.chat.pictures import season_picture, tournament_picture
from bot.features.tournaments.model.edition import SHORT_WAIT, Edition, Stage, TournamentSetup
from bot.features.tournaments.model.notices import Notice
from bot.features.tournaments.model.progress import takes_late_entries, takes_players_back
from bot.features.tournaments.model.state import Pairing, System
from bot.features.tournaments.model.times import Repeat
from bot.features.tournaments.service.lookup import Season
from bot.matches.model.seats import name_of
from bot.narration.terms import term_lines, title
from bot.narration.words import duration
from bot.runtime.i18n import _, ngettext, pgettext

_RULINGS_SHOWN = 3
_SPARE = 200
"""Characters, for a line that is added under it."""


def full_name(edition: Edition) -> str:
    return f"{edition.setup.name} #{edition.number}" if edition.setup.repeat else edition.setup.name


def bold_name(edition: Edition) -> str:
    number = f" #{edition.number}" if edition.setup.repeat else ""
    return f"**{plain(edition.setup.name)}{number}**"


def when(moment: float) -> str:
    return f"<t:{moment:.0f}:F> ({relative(moment)})"


async def tournament_card(edition: Edition, rulings: Sequence[Notice], *, can_attach: bool) -> Post:
    setup = edition.setup
    lines = [f"🏆 {bold_name(edition)} · {_format(edition)} · {title(setup.conditions.terms)}"]
    join = Button.of(_("Join"), "enter", None, edition.id, style=ButtonStyle.primary)
    cancelled = edition.stage is Stage.CANCELLED
    if cancelled:
        lines.append(_("It was cancelled."))
        if not edition.has_begun:
            return Post("\n".join(lines))
    if edition.stage is Stage.OPEN:
        count = ngettext(
            "{n} player has joined.", "{n} players have joined.", len(edition.entrants)
        )
        lines += [_start(edition), small(" ".join(_terms(setup))), count]
        names = [plain(name_of(player)) for player in edition.entrants]
        leave = Button.of(pgettext("tournament", "Leave"), "leave", None, edition.id)
        return Post(_with_as_many(lines, names, ", "), rows=[[join, leave]])

    tournament, names = edition.tournament, [name_of(player) for player in edition.entrants]
    picture = await asyncio.to_thread(
        tournament_picture, full_name(edition), tournament, names, cancelled=cancelled
    )
    if setup.system is not System.KNOCKOUT:
        lines.append(small(_tie_breaks(setup.system)))
    for notice in rulings[-_RULINGS_SHOWN:]:
        lines.append(small(f"{relative(notice.created_at)}: {ruling(edition, notice)}"))
    in_play = _in_play(edition) if edition.stage is Stage.RUNNING else []
    is_open = edition.stage is Stage.RUNNING and (
        takes_late_entries(tournament) or (takes_players_back(tournament) and tournament.withdrawn)
    )
    rows = [[join]] if is_open else []
    if not can_attach:
        told = [_plain_line(line) for line in picture.alt.splitlines()[1:]]
        return Post(_with_as_many(lines, [told[0], *in_play, *told[1:]], "\n"), rows=rows)
    file = Upload("tournament.png", picture.png, picture.alt)
    return Post(
        _with_as_many(lines, in_play, "\n" if setup.real_boards or len(in_play) <= 16 else " "),
        file,
        rows,
    )


def _in_play(edition: Edition) -> list[str]:
    """List the matches that have no result yet."""
    lines = []
    for fixture in edition.fixtures.values():
        pairing = edition.pairing(fixture)
        if pairing.result is None and edition.setup.real_boards:
            one, other = (plain(name_of(player)) for player in edition.players(fixture))
            lines.append(f"🎲 {table_line(edition, pairing, one, other)}")
        elif pairing.result is None and fixture.thread_id:
            lines.append(f"{'🎲' if pairing.begun else '⏳'} <#{fixture.thread_id}>")
    return lines


def table_line(edition: Edition, pairing: Pairing, one: str, other: str) -> str:
    return f"`{edition.table_number(pairing):>2}` {one} – {other}"


def _plain_line(line: str) -> str:
    return " ".join(plain(word) for word in line.split())


async def season_post(edition: Edition, season: Season, text: str) -> Post:
    names = {player.id: name_of(player) for player in season.players.values()}
    png, alt = await asyncio.to_thread(
        season_picture, edition.setup.name, len(season.editions), season.table, names
    )
    return Post(text, Upload("season.png", png, alt))


def organiser_of(notice: Notice) -> str:
    return f"<@{notice.by_id}>" if (notice.by_id or 0) > 0 else _("Anonymous")


def ruling(edition: Edition, notice: Notice) -> str:
    return _(
        "{organiser} set a result in round {number}: {winner} beats {loser}.",
        organiser=organiser_of(notice),
        **sides(edition, notice),
    )


def sides(edition: Edition, notice: Notice) -> dict[str, object]:
    assert notice.round is not None and notice.player is not None and notice.other is not None
    winner, loser = (bold(name_of(edition.entrants[n])) for n in (notice.player, notice.other))
    return {"number": notice.round + 1, "winner": winner, "loser": loser}


def _format(edition: Edition) -> str:
    setup, tournament = edition.setup, edition.tournament
    divisions = len(tournament.division_seeds) if edition.has_begun else setup.divisions
    if divisions > 1:
        return ngettext("League in {n} division", "League in {n} divisions", divisions)
    if setup.system is System.LEAGUE:
        return _("League: everyone plays everyone")
    if setup.system is System.SWISS and setup.rounds:
        rounds = (edition.has_begun and tournament.total_rounds) or setup.rounds
        return ngettext("Swiss of {n} round", "Swiss of {n} rounds", rounds)
    if setup.system is System.SWISS:
        return pgettext("tournament format", "Swiss")
    if setup.lives == 1:
        return pgettext("tournament format", "Knockout")
    return ngettext("Knockout with {n} life", "Knockout with {n} lives", setup.lives)


def _start(edition: Edition) -> str:
    if edition.starts_at is None:
        return _("It begins when the organiser uses `/tournament start`.")
    time = when(edition.starts_at)
    if edition.setup.repeat is Repeat.WEEKLY:
        return _("It begins {time}, and repeats every week.", time=time)
    if edition.setup.repeat is Repeat.MONTHLY:
        return _("It begins {time}, and repeats every month.", time=time)
    return _("It begins {time}.", time=time)


def _terms(setup: TournamentSetup) -> list[str]:
    lines = term_lines(setup.conditions)
    if setup.divisions > 1:
        lines.append(
            _(
                "At first, ratings decide the divisions. "
                "When the league repeats, players move up and down."
            )
        )
    else:
        lines.append(
            _("The draw is seeded by rating.") if setup.seeded else _("The draw is random.")
        )
    if setup.real_boards:
        lines.append(_("It is played on real boards."))
    else:
        wait = duration(setup.round_time or SHORT_WAIT)
        lines.append(_("You have {time} to press Ready for each match.", time=wait))
    if setup.role_id:
        lines.append(_("The champion gets the role {role}.", role=f"<@&{setup.role_id}>"))
    return lines


def _tie_breaks(system: System) -> str:
    if system is System.SWISS:
        return _(
            "Ties are decided by fewest rounds missed, opponents' points (Buchholz), "
            "head to head, score difference, then seed."
        )
    # Translators: "seed" is a player's rank in the draw, and has nothing to do with the dice.
    return _(
        "Ties are decided by fewest matches missed, head to head, score difference, then seed."
    )


def _with_as_many(lines: Sequence[str], items: Sequence[str], between: str) -> str:
    text = "\n".join(lines)
    room, kept = LONGEST_MESSAGE - _SPARE - length(text), []
    for item in items:
        room -= length(item + between)
        if room < 0:
            kept.append("…")
            break
        kept.append(item)
    return f"{text}\n{between.join(kept)}"
