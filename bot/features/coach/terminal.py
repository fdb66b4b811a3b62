"""The coach's commands in a terminal match."""

from bot.features.coach.narration.coaching import hint_lines, mistake_text, review_lines
from bot.features.coach.narration.verdict import review_verdict
from bot.features.coach.service.coach import Coach
from bot.matches.model.table import Table
from bot.matches.service.requests import Request
from bot.terminal.commands import TableCommand
from bot.terminal.screen import say
from bot.terminal.seating import BLACK

_MISTAKES_SHOWN = 5


def terminal_commands(coach: Coach) -> dict[str, TableCommand]:
    async def hint(_: Table, request: Request) -> None:
        table = await coach.table_to_hint(request)
        say(*hint_lines(table.match, await coach.hint_at(table, BLACK.id)))

    async def analyze(table: Table, _: Request) -> None:
        analysis = await coach.ask_about_match(table, table.place, BLACK.id)
        say("Analysing…")
        review = await coach.review(analysis)
        games = await coach.games(analysis)
        say(review_verdict(review, table.names), "", *review_lines(review, table.names))
        for mistake in review.mistakes[:_MISTAKES_SHOWN]:
            say("", mistake_text(games, mistake))

    return {"hint": hint, "analyze": analyze, "analyse": analyze}
