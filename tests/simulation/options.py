"""Fills in a command's options from what the bot has registered with Discord."""

from discord import AppCommandOptionType as Type

_OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:5:10"
_MATCH_FILE = (
    b" 1 point match\n\n Game 1\n Ann : 0          Bo : 0\n  1) 31: 8/5 6/5   42: 8/4 6/4\n"
)
_CLUB_FILES = (
    "name;rating\n{0};1623,5\nGüs;1400\n",
    "date,player,opponent,score\n2020-01-31,{0},Güs,7-3\n2020-02-01,Gíl,{0},5-4\n",
    "name,rating\n{0},high\n",
)
_NONSENSE = ("", "?", "@everyone", "**`", "0", "x" * 20)
TEXTS = {
    "by": ("10m", "1d"),
    "clock": ("5m", "2m+12s"),
    "guest": ("Güs",),
    "id": (_OPENING,),
    "notation": ("8/5 6/5", "24/18"),
    "question": ("2-away 4-away", "1a 1a", "table", "62", "31 43", "race", "race 70 76"),
    "round_time": ("1h", "2d"),
    "score": ("7-3", "1-0", "3-7"),
    "starts": ("in 1h", "tomorrow 19:00"),
    "time_limit": ("5m", "1h", "3d"),
    "until": ("2 hours", "3 days", "friday"),
    "time_zone": ("Europe/Athens", "UTC"),
}
"""Sensible values by an option's name. One that is not listed gets only nonsense."""
_ONLY_LOOKED_UP = {"player", "against"}
"""Options in which a regular may name a hermit without giving the bot a reason to ping them."""
_NEVER_SET = {("preferences", "language"), ("config", "language")}
"""The checks read English."""


async def fill(server, member, channel, command, declared):
    """Choose every required option, and on average one or two of the others."""
    options = {}
    for option in declared:
        wanted = option.get("required") or server.chance.random() < min(0.5, 2 / len(declared))
        if wanted and (command, option["name"]) not in _NEVER_SET:
            options[option["name"]] = await _value(server, member, channel, command, option)
    return options


async def _value(server, member, channel, command, option):
    chance = server.chance
    if choices := option.get("choices"):
        return chance.choice(choices)["value"]
    match Type(option["type"]):
        case Type.boolean:
            return chance.random() < 0.5
        case Type.integer | Type.number:
            return _number(server, option)
        case Type.user | Type.mentionable:
            people = [*server.people_in(channel), server.club.computer]
            people += server.hermits * (option["name"] in _ONLY_LOOKED_UP and command != "result")
            return chance.choice([one for one in people if one is not server.leaving])
        case Type.role:
            return chance.choice(list(server.club.guild.roles.values()))
        case Type.channel:
            public = [c for c in server.channels() if not (server.is_secret(c) or c.is_thread)]
            return chance.choice(public)
        case Type.attachment if command == "import":
            return club_file(server, member)
        case Type.attachment:
            return "match.mat", chance.choice((_MATCH_FILE, b"no match"))
        case _:
            return await _text(server, member, channel, command, option)


def _number(server, option):
    if option["name"] == "match":
        return server.chance.randint(1, 1 + server.rows("SELECT count(*) FROM matches")[0][0])
    least, most = option.get("min_value", 0), option.get("max_value", 2**31)
    return server.chance.choice((least, least, min(most, least + 1), min(most, least + 2), most))


async def _text(server, member, channel, command, option):
    name, texts = option["name"], TEXTS.get(option["name"], ())
    if option.get("autocomplete"):
        offered = await member.autocomplete(channel, command, name, "")
        server.witness.note_choices(channel, member, offered or [])
        texts = [choice["value"] for choice in offered or []] or texts
    elif name == "name":
        return new_title(server, channel)
    if not texts or server.chance.random() < 0.1:
        texts = [text for text in _NONSENSE if len(text) >= option.get("min_length", 1)]
    return server.chance.choice(texts)[: option.get("max_length")]


def club_file(server, member):
    return "club.csv", server.chance.choice(_CLUB_FILES).format(member.name).encode()


def new_title(server, channel):
    title = server.new_name("Cup")
    (server.secret_words if server.is_secret(channel) else server.public_titles).add(title)
    return title
