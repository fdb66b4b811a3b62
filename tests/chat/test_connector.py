import io

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.chat.connector import WholeUploads


async def upload(picture):
    """Return what a server read of a form with that picture, and how many writes it took."""
    writes = []

    async def read_form(request):
        form = await request.post()
        with form["files[0]"].file as file:
            return web.json_response([form["payload_json"], file.read() == picture])

    async def note_write(_session, _context, sent):
        writes.append(sent.chunk)

    app = web.Application(client_max_size=2 * len(picture))
    trace, form = aiohttp.TraceConfig(), aiohttp.FormData()
    app.router.add_post("/", read_form)
    trace.on_request_chunk_sent.append(note_write)
    form.add_field("payload_json", "Ζάρια 🎲")
    form.add_field("files[0]", io.BytesIO(picture), filename="board.png")
    async with (
        TestServer(app) as server,
        aiohttp.ClientSession(connector=WholeUploads(), trace_configs=[trace]) as session,
        session.post(server.make_url("/"), data=form) as answer,
    ):
        return await answer.json(), len(writes)


async def test_a_board_arrives_whole_from_one_write():
    assert await upload(bytes(range(256)) * 200) == (["Ζάρια 🎲", True], 1)


@pytest.mark.filterwarnings("error")
async def test_a_long_film_arrives_whole_with_no_warning():
    read, _writes = await upload(bytes(range(256)) * 20_000)
    assert read == ["Ζάρια 🎲", True]
