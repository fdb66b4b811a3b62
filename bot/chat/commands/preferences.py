"""A player's own settings, which follow them to every server."""

from discord import app_commands

from bot.chat.ask import Ask
from bot.chat.pictures import styled, with_board
from bot.chat.post import Post
from bot.chat.registry import command
from bot.render import THEMES, Scene
from bot.rules import Dice, Match, Roll, Terms, apply
from bot.storage.choices import Home

_SAMPLE = Scene(apply(Match.start(Terms()), Roll(Dice(3, 1))))


@command("preferences")
@app_commands.choices(
    theme=[app_commands.Choice(name=theme.label, value=key) for key, theme in THEMES.items()]
)
async def preferences(
    ask: Ask,
    theme: str | None = None,
    home: Home | None = None,
    play_forced: bool | None = None,
    confirm_moves: bool | None = None,
    pings: bool | None = None,
) -> None:
    """Show or change how the game looks and behaves for you

    Args:
        theme: The board's colours
        home: The side your home board is on. Auto is right for Black and left for White
        play_forced: Play a turn for you when it leaves no choice
        confirm_moves: Show a typed move for you to confirm before it counts
        pings: Notify you when a match needs you
    """
    choices = ask.service.choices
    given = {
        "theme": theme,
        "home": home,
        "play_forced": play_forced,
        "confirm_moves": confirm_moves,
        "pings": pings,
    }
    chosen = await choices.preferences(ask.player.id)
    if changes := {name: value for name, value in given.items() if value is not None}:
        chosen = chosen._replace(**changes)  # type: ignore[arg-type]
        await choices.set_preferences(ask.player.id, chosen)
    scene = styled(_SAMPLE, chosen)
    lines = [
        "**Your preferences are saved**" if changes else "**Your preferences**",
        f"- Board (`theme`): {THEMES[scene.theme].label}",
        f"- Home side (`home`): {chosen.home}",
        f"- Forced turns play themselves (`play_forced`): {_on(chosen.play_forced)}",
        f"- Confirm typed moves (`confirm_moves`): {_on(chosen.confirm_moves)}",
        f"- Notify you on your turn (`pings`): {_on(chosen.pings)}",
    ]
    post = await with_board(Post("\n".join(lines)), scene, can_attach=ask.can_attach)
    await ask.reply(post, private=True)


def _on(flag: bool) -> str:
    return "on" if flag else "off"
