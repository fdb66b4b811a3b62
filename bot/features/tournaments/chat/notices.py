"""What a tournament says in its channel, and in each pairing's thread."""

from discord import ButtonStyle

from bot.chat.framework.markup import bold, link, mention, one_line, small
from bot.chat.framework.post import Button, Post
from bot.chat.views.cards import hash_note
from bot.features.tournaments.chat.cards import bold_name, organiser_of, ruling, sides, when
from bot.features.tournaments.chat.pictures import round_name
from bot.features.tournaments.model.edition import Edition, Fixture
from bot.features.tournaments.model.notices import Notice, NoticeKind
from bot.features.tournaments.model.progress import takes_players_back
from bot.features.tournaments.model.state import System
from bot.matches.model.seats import name_of, people_of
from bot.narration.terms import title
from bot.runtime.i18n import _, ngettext
from bot.runtime.uptime import Uptime


def announcement(edition: Edition, notice: Notice) -> Post:
    name, pings = bold_name(edition), []
    match notice.kind:
        case NoticeKind.STARTED if edition.setup.real_boards:
            text = ngettext(
                "{tournament} has begun with {n} player.",
                "{tournament} has begun with {n} players.",
                len(edition.entrants),
                tournament=name,
            )
        case NoticeKind.STARTED:
            text = ngettext(
                "{tournament} has begun with {n} player. "
                "I will mention you in your match's thread.",
                "{tournament} has begun with {n} players. "
                "I will mention you in your match's thread.",
                len(edition.entrants),
                tournament=name,
            )
        case NoticeKind.TOO_FEW:
            text = _(
                "{tournament} could not begin: it needs at least two players.", tournament=name
            )
        case NoticeKind.MISSED_START:
            text = _(
                "{tournament} could not begin: I was offline at its start time.", tournament=name
            )
        case NoticeKind.CANCELLED:
            text = _(
                "{tournament} is cancelled. Matches that have begun can be finished.",
                tournament=name,
            )
        case NoticeKind.AWARDED:
            text = f"{name}: {ruling(edition, notice)}"
        case NoticeKind.UNCROWNED:
            text = _(
                "A result has changed, so {name} is no longer the champion of {tournament}.",
                name=bold(name_of(edition.entrants[notice.other or 0])),
                tournament=name,
            )
        case NoticeKind.REMOVED:
            removed = edition.entrants[notice.player or 0]
            text = _(
                "{organiser} has removed {name} from {tournament}.",
                organiser=organiser_of(notice),
                name=mention(removed),
                tournament=name,
            )
            pings = [person.id for person in people_of(removed)]
        case NoticeKind.VOIDED:
            text = f"{name}: {_voided(edition, notice)}"
        case _ if notice.player is None:
            text = _("{tournament} is over, with no champion.", tournament=name)
        case _:
            champion = edition.entrants[notice.player]
            text = _(
                "{name} is the champion of {tournament}!", name=mention(champion), tournament=name
            )
            pings = [person.id for person in people_of(champion)]
    if notice.kind in (NoticeKind.STARTED, NoticeKind.CHAMPION):
        text += _fewer_rounds(edition, notice)
    if notice.kind in (NoticeKind.TOO_FEW, NoticeKind.MISSED_START):
        then = _("The organiser can begin it with `/tournament start`.")
        if edition.starts_at:
            then = _("It begins {time}.", time=when(edition.starts_at))
        text = f"{text} {then}"
    card = f" {link(edition.place, edition.message_id)}" if edition.message_id else ""
    return Post(f"🏆 {text}{card}", pings=pings)


def _fewer_rounds(edition: Edition, notice: Notice) -> str:
    """Say why a Swiss is shorter than was asked for, or ends early."""
    tournament, asked = edition.tournament, edition.setup.rounds
    total = tournament.total_rounds or 0
    if tournament.system is not System.SWISS:
        return ""
    if notice.kind is NoticeKind.STARTED and asked and total < asked:
        return " " + ngettext(
            "It has only {n} round, so that no two players meet twice.",
            "It has only {n} rounds, so that no two players meet twice.",
            total,
        )
    if notice.kind is NoticeKind.CHAMPION and len(tournament.rounds) < total:
        return " " + _(
            "It ends early, because I cannot give every remaining player a new opponent."
        )
    return ""


def called_off(edition: Edition, notice: Notice) -> Post:
    over = _("That match is no longer waiting for its players.")
    return Post(f"{announcement(edition, notice).text}\n{over}")


def _voided(edition: Edition, notice: Notice) -> str:
    if edition.setup.system is System.KNOCKOUT:
        return _(
            "{winner}'s win over {loser} in round {number} is voided. "
            "It still counts in this knockout, unless an organiser changes it with "
            "`/tournament result`.",
            **sides(edition, notice),
        )
    return _(
        "{winner}'s win over {loser} in round {number} is voided. Neither player gets a point.",
        **sides(edition, notice),
    )


def thread_name(edition: Edition, fixture: Fixture) -> str:
    one, other = (one_line(name_of(player))[:24] for player in edition.players(fixture))
    players = _("{name} vs {opponent}", name=one, opponent=other)
    stage = round_name(edition.tournament, fixture.round)
    return f"{players} · {stage} · {one_line(edition.setup.name)}"[:100].strip()


def ready_card(
    edition: Edition, fixture: Fixture, uptime: Uptime, kind: NoticeKind = NoticeKind.INVITATION
) -> Post:
    server_id, players = edition.place.server_id, edition.players(fixture)
    stage = round_name(edition.tournament, fixture.round)
    versus = _("{name} vs {opponent}", name=mention(players[0]), opponent=mention(players[1]))
    lines = [f"🏆 {bold_name(edition)} · {stage} · {title(edition.setup.conditions.terms)}", versus]
    if not edition.is_waiting(fixture):
        return Post("\n".join([*lines, hash_note(fixture.seed)]))
    if kind is NoticeKind.REMINDER:
        lines.append(_("⏰ Your match is waiting for you."))
    elif kind is NoticeKind.EXTENDED:
        lines.append(_("The deadline has been extended."))
    now, pings = uptime.now(server_id), []
    for player, pressed_at in zip(players, fixture.ready, strict=True):
        if edition.setup.is_still_ready(pressed_at, now):
            lines.append("✅ " + _("{name} is ready.", name=bold(name_of(player))))
        else:
            pings += [person.id for person in people_of(player)]
    if fixture.due_at is not None:
        lines.append(
            _(
                "Press **Ready** by {time}, or you lose. The match begins when you are both ready.",
                time=when(uptime.unix(server_id, fixture.due_at)),
            )
        )
    lines += [
        small(_("If you run out of time, you lose. You cannot pause this match.")),
        hash_note(fixture.seed),
    ]
    # Translators: a button that says "I am ready to play".
    ready = Button.of(_("Ready"), "ready", None, edition.id, fixture.id, style=ButtonStyle.success)
    return Post("\n".join(lines), rows=[[ready]], pings=pings)


def walkover(edition: Edition, fixture: Fixture) -> Post:
    pairing = edition.pairing(fixture)
    if pairing.winner is None:
        lines = [_("Neither player came, so both lose by walkover. Ratings do not change.")]
    else:
        winner = bold(name_of(edition.entrants[pairing.winner]))
        lines = [_("{name} wins by walkover, without playing. Ratings do not change.", name=winner)]
    tournament = edition.tournament
    if takes_players_back(tournament) and not tournament.is_over:
        lines += [
            _(
                "{name} is out of the tournament, but can press **Join** to come back: {link}",
                name=mention(edition.entrants[player]),
                link=link(edition.place, edition.message_id),
            )
            for player in pairing.players
            if player in tournament.withdrawn and not edition.entrants[player].is_erased
        ]
    return Post("\n".join(lines))
