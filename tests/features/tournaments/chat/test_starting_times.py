"""An organiser sees how a time is read before it counts."""

from datetime import UTC, datetime, timedelta

from tests.chat.club import refusal


async def test_each_reading_is_offered_and_the_one_chosen_is_the_start(club, event):
    async def offered(text):
        choices = await event.host.autocomplete(club.channel, "tournament create", "starts", text)
        return [choice["name"] for choice in choices]

    moderator = club.join("Mod", moderator=True)
    settings = await moderator.slash(club.channel, "config", time_zone="GMT+3")
    assert "`UTC+3`" in settings.response.content
    day = datetime.fromtimestamp(club.core.time.wall(), UTC).date() + timedelta(days=9)

    assert await offered(str(day)) == ["Add the time of day, like `19:30` or `7pm`."]
    morning, evening = await offered(f"{day} 7:30")
    assert (morning, evening) == (f"{day:%A %F} 07:30 UTC+3", f"{day:%A %F} 19:30 UTC+3")
    assert evening in refusal(await event.say("create", name="İzmir Kupası", starts=f"{day} 7:30"))

    await event.say("create", name="İzmir Kupası", starts=evening)
    start = datetime.fromisoformat(f"{day} 19:30+03:00").timestamp()
    assert f"<t:{start:.0f}:F>" in club.last().content
    names = await event.host.autocomplete(club.channel, "tournament start", "name", "izmir kupası")
    assert [name["value"] for name in names] == ["İzmir Kupası"]
