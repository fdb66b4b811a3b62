"""The routes as slash commands, with their descriptions in every language that ships."""

from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.chat.framework.app import App
from bot.chat.framework.errors import serve
from bot.chat.framework.interaction import InteractionContext
from bot.chat.framework.routes import COMMANDS, GROUPS, Route
from bot.runtime.i18n import ENGLISH, catalogue, languages

_TRANSLATED = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
)
"""Names stay in English, as players know them."""


def app_of(interaction: discord.Interaction) -> App:
    """For autocomplete, which discord.py calls by itself."""
    app: App = interaction.client.app  # type: ignore[attr-defined]
    return app


def add_slash_commands(tree: app_commands.CommandTree[Any]) -> None:
    groups = {
        name: app_commands.Group(name=name, description=description, guild_only=True)
        for name, description in GROUPS.items()
    }
    for name, route in COMMANDS.items():
        group, _, own = name.rpartition(" ")
        (groups[group] if group else tree).add_command(_slash_command(own, route))
    for each in groups.values():
        tree.add_command(each)


def _slash_command(name: str, route: Route) -> app_commands.Command[Any, ..., None]:
    @wraps(route.handler)
    async def callback(interaction: discord.Interaction, **options: Any) -> None:
        ctx = InteractionContext(app_of(interaction), interaction)
        await serve(ctx, lambda: route.follow(ctx, **options))

    run: Callable[..., Coroutine[Any, Any, None]] = callback
    return app_commands.command(name=name)(app_commands.guild_only(run))


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = locale.value.partition("-")[0]
        if (
            language == ENGLISH
            or language not in languages()
            or context.location not in _TRANSLATED
        ):
            return None
        return catalogue(language).gettext(string.message)
