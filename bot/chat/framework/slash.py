"""The routes as slash commands, with their descriptions in every language that ships."""

from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.chat.framework.errors import serve
from bot.chat.framework.interaction import InteractionContext
from bot.chat.framework.routes import Handler, Route, Routes, request_signature
from bot.runtime.i18n import ENGLISH, catalogue, languages

_IN_SERVERS = app_commands.AppCommandContext(guild=True)
_TRANSLATED = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
)
"""Names stay in English, as players know them."""


def context_of(interaction: discord.Interaction) -> InteractionContext:
    """Return the request that an interaction makes."""
    bot: Any = interaction.client
    return InteractionContext(bot.app, bot.boards, interaction)


def add_slash_commands(tree: app_commands.CommandTree[Any], routes: Routes) -> None:
    groups = {
        name: app_commands.Group(
            name=name, description=description, guild_only=True, allowed_contexts=_IN_SERVERS
        )
        for name, description in routes.groups.items()
    }
    for name, route in routes.commands.items():
        group = name.rpartition(" ")[0]
        (groups[group] if group else tree).add_command(_slash_command(name, route.handler))
    for each in groups.values():
        tree.add_command(each)


def _slash_command(name: str, handler: Handler) -> app_commands.Command[Any, ..., None]:
    def route_of(interaction: discord.Interaction) -> Route:
        routes: Routes = interaction.client.routes  # type: ignore[attr-defined]
        return routes.commands[name]

    @wraps(handler)
    async def callback(interaction: discord.Interaction, **options: Any) -> None:
        ctx = context_of(interaction)
        await serve(ctx, lambda: route_of(interaction).follow(ctx, **options))

    def autocomplete(suggest: Handler) -> Callable[..., Coroutine[Any, Any, Any]]:
        async def suggestions(interaction: discord.Interaction, text: str) -> Any:
            return await route_of(interaction).bound(suggest)(interaction, text)

        return suggestions

    vars(callback)["__signature__"] = request_signature(handler)
    run: Callable[..., Coroutine[Any, Any, None]] = callback
    command: app_commands.Command[Any, ..., None]
    command = app_commands.command(name=name.rpartition(" ")[2])(app_commands.guild_only(run))
    for option, suggest in vars(handler).get("suggestions", {}).items():
        command.autocomplete(option)(autocomplete(suggest))
    return command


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
