"""Reads a time zone from a city, an offset or an abbreviation, and names it back."""

import re
from functools import cache
from zoneinfo import available_timezones

from bot.runtime.errors import Refusal
from bot.runtime.i18n import Message
from bot.runtime.values.names import fold

# Someone who says EST means New York's time all year, but the zone of that name has no summer.
_ABBREVIATIONS = {
    abbreviation: zones.split()
    for abbreviations, zones in {
        "utc gmt": "UTC",
        "et est edt": "America/New_York",
        "ct cdt": "America/Chicago",
        "cst": "America/Chicago Asia/Shanghai",
        "mt mdt": "America/Denver",
        "mst": "America/Denver America/Phoenix",
        "pt pst pdt": "America/Los_Angeles",
        "hst": "Pacific/Honolulu",
        "bst": "Europe/London",
        "wet": "Europe/Lisbon",
        "cet cest met mez mesz": "Europe/Berlin",
        "eet eest": "Europe/Athens",
        "trt tsi": "Europe/Istanbul",
        "msk": "Europe/Moscow",
        "ist": "Asia/Kolkata Asia/Jerusalem Europe/Dublin",
        "jst": "Asia/Tokyo",
        "aest": "Australia/Sydney Australia/Brisbane",
        "aedt": "Australia/Sydney",
    }.items()
    for abbreviation in abbreviations.split()
}
_PART_HOURS = {
    "-3:30": "America/St_Johns",
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+9:30": "Australia/Darwin",
}
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?([01]?[0-9])(?::?([0-9]{2}))?")
_OPPOSITE = str.maketrans("+-", "-+")


def read_zone(text: str) -> str:
    """Return the key for `ZoneInfo` of the one zone that the text means, or raise `Refusal`."""
    zones = zones_named(text) or zones_like(text)
    if len(zones) == 1:
        return zones[0]
    if 1 < len(zones) <= 5:
        names = ", ".join(f"`{zone_name(zone)}`" for zone in zones)
        raise Refusal(Message("Which time zone do you mean? {zones}", zones=names))
    raise Refusal(Message("Name a time zone like `Europe/Berlin` or `America/New_York`."))


def zones_like(text: str) -> list[str]:
    """Return the zones to suggest for what has been typed so far, the best first."""
    wanted = _plain(text)
    partly = [zone for name, zone in _places().items() if wanted in name]
    return list(dict.fromkeys(zones_named(text) + partly))


def zones_named(text: str) -> list[str]:
    """Return the zones that the whole text can mean: none, one, or several to choose from."""
    wanted = _plain(text)
    if wanted in _ABBREVIATIONS:
        return list(_ABBREVIATIONS[wanted])
    if offset := _OFFSET.fullmatch(wanted.removeprefix("etc/")):
        # `Etc/GMT+3` is three hours behind UTC, which few who type it know. So they are asked.
        signs = "+-" if wanted.startswith("etc/") else offset[1]
        zones = (_at_offset(sign, int(offset[2]), offset[3] or "00") for sign in signs)
        return list(dict.fromkeys(zone for zone in zones if zone))
    if wanted in _places():
        return [_places()[wanted]]
    cities = [zone for name, zone in _places().items() if name.endswith(f"/{wanted}")]
    # Some cities are listed twice, as Asia/Istanbul and Europe/Istanbul are.
    return cities[-1:]


def zone_name(zone: str) -> str:
    """Return a zone's name as people write it: `Etc/GMT-3` is `UTC+3`."""
    if re.fullmatch(r"Etc/GMT[+-]\d+", zone):
        return "UTC" + zone.removeprefix("Etc/GMT").translate(_OPPOSITE)
    return zone


def _at_offset(sign: str, hours: int, minutes: str) -> str | None:
    if minutes != "00":
        return _PART_HOURS.get(f"{sign}{hours}:{minutes}")
    if hours > (14 if sign == "+" else 12):
        return None
    return f"Etc/GMT{sign.translate(_OPPOSITE)}{hours}" if hours else "UTC"


@cache
def _places() -> dict[str, str]:
    zones = (zone for zone in sorted(available_timezones()) if not zone.startswith("Etc/GMT"))
    return {_plain(zone): zone for zone in zones if zone not in ("localtime", "Factory")}


def _plain(text: str) -> str:
    return fold(text).replace("_", " ")
