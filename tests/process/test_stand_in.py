"""The stand-in refuses what Discord would, since other tests prove nothing if it does not."""

import asyncio

import aiohttp
import pytest

from tests.loopback import payloads
from tests.loopback.child import HOST
from tests.loopback.limits import REAL
from tests.loopback.payloads import Person


@pytest.fixture
async def post(discord):
    discord.limits.pace = REAL._replace(latency=(0, 0))
    async with aiohttp.ClientSession(f"http://{HOST}:{discord.port}") as session:

        async def post(path, **body):
            async with session.post(f"/api/{path}", json=body) as response:
                return response.status, await response.json(), response.headers

        yield post


async def test_each_channel_has_a_bucket_that_the_headers_count_down(discord, post):
    full, other = discord.add_channel(), discord.add_channel()
    discord.limits.leave("send", full, 2, seconds=600)
    answers = [await post(f"channels/{full.id}/messages") for _ in range(3)]
    counted = [(status, headers["X-RateLimit-Remaining"]) for status, _, headers in answers]
    assert counted == [(200, "1"), (200, "0"), (429, "0")]
    assert 500 < answers[-1][1]["retry_after"] <= 600 and not answers[-1][1]["global"]

    _, _, headers = await post(f"channels/{other.id}/threads", name="Final", type=11)
    assert headers["X-RateLimit-Remaining"] == "49"
    assert float(headers["X-RateLimit-Reset-After"]) > 200


async def test_replies_escape_the_global_limit_but_not_their_deadline(discord, post):
    channel = discord.add_channel()
    discord.limits.block_everything(600)
    status, body, headers = await post(f"channels/{channel.id}/messages")
    assert (status, body["global"], headers["X-RateLimit-Global"]) == (429, True, "true")

    fresh, stale = [await discord.slash(channel, Person(1), "board") for _ in range(2)]
    fresh.at, stale.at = fresh.at + 600, stale.at - 3
    assert (await post(f"interactions/1/{fresh.event['token']}/callback", type=4))[0] == 200
    assert (await post(f"interactions/1/{stale.event['token']}/callback", type=4))[1][
        "code"
    ] == 10062


async def test_names_uploads_and_lost_channels_are_refused_with_discords_codes(discord, post):
    news, channel = discord.add_channel(kind=payloads.ANNOUNCEMENTS), discord.add_channel()

    async def code(place, path, **body):
        return (await post(f"channels/{place.id}/{path}", **body))[1].get("code")

    discord.rest.blocked_words.add("Rude")
    assert await code(channel, "threads", name="Ann v Rude", type=11) == 200001
    assert await code(news, "threads", name="Final", type=11) == 50035
    assert await code(news, "threads", name="Final", type=10) is None
    discord.rest.no_uploads.add(channel.server_id)
    assert await code(channel, "messages", attachments=[{"id": 0}]) == 400001
    await discord.hide(channel)
    assert await code(channel, "messages") == 50001
    (thread,) = discord.channels.threads
    await discord.delete_channel(news)
    assert await code(thread, "messages") == 10003


async def test_late_frames_keep_their_order(discord):
    channel = discord.add_channel()
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(discord.gateway.url) as socket,
    ):
        await socket.send_json({"op": 2, "d": {"intents": 0, "shard": [0, 1]}})
        assert [(await socket.receive_json()).get("t") for _ in range(3)][-1] == "GUILD_CREATE"
        discord.gateway.lag, began = 0.05, asyncio.get_running_loop().time()
        await discord.say(channel, Person(1), "hello")
        discord.gateway.lag = 0
        await socket.send_json({"op": 1})
        assert [(await socket.receive_json())["op"] for _ in range(2)] == [0, 11]
        assert asyncio.get_running_loop().time() - began >= 0.04
