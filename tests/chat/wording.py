"""Finds English that reaches Discord, or a picture, without passing through gettext."""

import gettext
import re
import unicodedata
from string import Formatter

from bot.chat.commands.options import LANGUAGE_NAMES
from bot.narration.lessons import LESSONS
from bot.render.drawing import lettering
from bot.runtime import i18n

_SHOWN = ("content", "label", "description", "placeholder", "title", "text", "name")
_SAME_EVERYWHERE = re.compile(
    r"""\\\W | (?<!`)`[^`\n]+`(?!`)  # escapes in names, commands and notation
      | <[^\s>]+> | \w+@\S+ | https?://\S+ | \S+\.(?:mat|sgf|png|gif|csv|json|txt|zip)\b
      | \bbar/ | /off\b | XGID=\S+ | \b[0-9a-f]{16,}\b | \b(?:PR|UTC|XGID|GNU\ Backgammon)\b""",
    re.VERBOSE,
)
_POSTED_BY_TESTS = {"bait", "forged", "ours", "hello", "Ann", "Bo", "SUM"}
_WORD = re.compile(r"(?<![^\W\d_])[A-Za-z]{2,}(?![^\W\d_])")


class Wording(gettext.NullTranslations):
    """Stands in for the English catalogue, and notes what is asked of it and what is drawn."""

    def __init__(self, monkeypatch):
        super().__init__()
        self.looked_up, self.drawn = set(), set()
        real, fitted = i18n.catalogue, lettering._fitted
        monkeypatch.setattr(i18n, "catalogue", lambda code: self if code == "en" else real(code))

        def drawing(text, size, room):
            self.drawn.add(text)
            return fitted(text, size, room)

        monkeypatch.setattr(lettering, "_fitted", drawing)

    def gettext(self, text):
        self.looked_up.add(text)
        return text

    def ngettext(self, one, many, n):
        return self.gettext(one if n == 1 else many)

    def pgettext(self, context, text):
        return self.gettext(text)

    def escapes(self, env):
        """The words that are left of each text once the messages looked up are taken out."""
        pieces = {
            _spaced(literal)
            for message in self.looked_up
            for literal, *_ in Formatter().parse(_SAME_EVERYWHERE.sub("{}", message))
            if _WORD.search(literal)
        }
        return english_in([*sent(env), *self.drawn], env, sorted(pieces, key=len, reverse=True))


def english_in(texts, env, allowed=()):
    """Each text that has words in plain Latin letters, other than people's own, and those words."""
    theirs, found = _peoples_words(env) | _POSTED_BY_TESTS | set(LANGUAGE_NAMES.values()), {}
    for text in set(texts):
        rest = _spaced(_SAME_EVERYWHERE.sub(" ", text))
        for piece in allowed:
            rest = rest.replace(piece, " | ")
        if words := [word for word in rest.split() if _WORD.fullmatch(word) and word not in theirs]:
            found[text] = " ".join(words)
    return found


def _spaced(text):
    """Only its words, each between spaces, so that wrapping and punctuation make no difference."""
    words = re.findall(r"[^\W\d_]+", unicodedata.normalize("NFKC", text))
    return f" {'  '.join(words)} "


def sent(env):
    """Every text in the bot's requests: messages, buttons, alt text, menus and thread names."""
    for request in env.http_requests:
        if not request.path.endswith("/commands"):
            yield from _strings(request.json, _SHOWN)


def _peoples_words(env):
    """Names, and whatever people wrote with a capital. A lower-case word may be an enum's value."""
    backend = env.backend
    names = [name for user in backend.users.values() for name in (user.name, user.global_name)]
    names += [member.nick for guild in backend.guilds.values() for member in guild.members.values()]
    names += [each.name for lesson in LESSONS.values() for each in lesson.scene.roster]
    written = [
        text
        for kind, event, payload in backend.transcript
        if (kind, event) == ("GATEWAY", "INTERACTION_CREATE")
        for text in _strings(payload["data"], ("value",))
    ]
    written += [
        message.content
        for channel in backend.messages.values()
        for message in channel.values()
        if message.author_id != backend.bot_user.id
    ]
    capitalised = {word for text in written for word in _spaced(text).split() if not word.islower()}
    return capitalised | {word for name in names if name for word in _spaced(name).split()}


def _strings(value, keys):
    if isinstance(value, list):
        for item in value:
            yield from _strings(item, keys)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from [item] if key in keys and isinstance(item, str) else _strings(item, keys)
