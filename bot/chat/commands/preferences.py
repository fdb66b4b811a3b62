"""A player's own settings, which follow them to every server."""

from discord import app_commands

from bot.backgammon.rules import Dice, Match, Roll, Terms, apply
from bot.chat.commands.options import LANGUAGE_NAMES, language_choices, switch
from bot.chat.framework.context import Context
from bot.chat.framework.post import Post
from bot.chat.framework.routes import command
from bot.chat.views.pictures import styled, with_board
from bot.matches.model.preferences import Home
from bot.render import THEMES, Scene
from bot.runtime.i18n import _

_SAMPLE = Scene(apply(Match.start(Terms()), Roll(Dice(3, 1))))
_AUTO = "auto"


@command("preferences", private=True)
@app_commands.choices(
    theme=[app_commands.Choice(name=theme.label, value=key) for key, theme in THEMES.items()],
    language=[app_commands.Choice(name=_AUTO, value=_AUTO), *language_choices()],
)
async def preferences(
    ctx: Context,
    theme: str | None = None,
    home: Home | None = None,
    play_forced: bool | None = None,
    confirm_moves: bool | None = None,
    confirm_taps: bool | None = None,
    pings: bool | None = None,
    tutor: bool | None = None,
    language: str | None = None,
    auto_roll: bool | None = None,
    grades: bool | None = None,
) -> None:
    """Show or change how the game looks and behaves for you

    Args:
        theme: The board's colours
        home: The side your home board is on. Auto is right for Black and left for White
        play_forced: Play a turn for you when it leaves no choice
        confirm_moves: Show a typed move for you to confirm before it counts
        confirm_taps: Ask you to confirm a tapped move before it counts
        pings: Notify you when a match needs you
        tutor: In games with hints, warn you before a blunder
        language: The language of my private answers to you. Auto follows your Discord
        auto_roll: In new matches, I always roll for you, so you never double
        grades: In games with hints, grade each of your decisions in private
    """
    settings = ctx.core.settings
    given = {
        "theme": theme,
        "home": home,
        "play_forced": play_forced,
        "confirm_moves": confirm_moves,
        "confirm_taps": confirm_taps,
        "pings": pings,
        "tutor": tutor,
        "language": language,
        "auto_roll": auto_roll,
        "grades": grades,
    }
    chosen = await settings.preferences(ctx.player.id)
    if changes := {name: value for name, value in given.items() if value is not None}:
        unset = {"language": None} if language == _AUTO else {}
        chosen = await settings.change_preferences(ctx.player.id, **{**changes, **unset})
        await ctx.choose_languages()
        ctx.answer_privately()
    scene = styled(_SAMPLE, chosen)
    sides = {"auto": _("auto"), "left": _("left"), "right": _("right")}
    spoken = LANGUAGE_NAMES.get(chosen.language or "", _("auto"))
    lines = [
        _("Board (`theme`): {value}", value=THEMES[scene.theme].label),
        _("Home side (`home`): {value}", value=sides[chosen.home]),
        _(
            "Play for you when there is no choice (`play_forced`): {value}",
            value=switch(chosen.play_forced),
        ),
        _("Always roll, never double (`auto_roll`): {value}", value=switch(chosen.auto_roll)),
        _("Confirm typed moves (`confirm_moves`): {value}", value=switch(chosen.confirm_moves)),
        _("Confirm tapped moves (`confirm_taps`): {value}", value=switch(chosen.confirm_taps)),
        _("Notify you on your turn (`pings`): {value}", value=switch(chosen.pings)),
        _("Warn of blunders in games with hints (`tutor`): {value}", value=switch(chosen.tutor)),
        _(
            "Grade your decisions in games with hints (`grades`): {value}",
            value=switch(chosen.grades),
        ),
        _("Language (`language`): {value}", value=spoken),
    ]
    heading = _("**Your preferences are saved**") if changes else _("**Your preferences**")
    post = Post("\n".join([heading, *(f"- {line}" for line in lines)]))
    await ctx.reply(await with_board(post, scene, can_attach=ctx.can_attach))
