import io

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.chat.connector import WholeUploads


async def test_an_upload_arrives_whole_from_one_write():
    picture, writes = bytes(range(256)) * 200, []

    async def read_form(request):
        form = await request.post()
        with form["files[0]"].file as file:
            return web.json_response([form["payload_json"], file.read() == picture])

    async def note_write(_session, _context, sent):
        writes.append(sent.chunk)

    app, trace, form = web.Application(), aiohttp.TraceConfig(), aiohttp.FormData()
    app.router.add_post("/", read_form)
    trace.on_request_chunk_sent.append(note_write)
    form.add_field("payload_json", "Ζάρια 🎲")
    form.add_field("files[0]", io.BytesIO(picture), filename="board.png")
    async with (
        TestServer(app) as server,
        aiohttp.ClientSession(connector=WholeUploads(), trace_configs=[trace]) as session,
        session.post(server.make_url("/"), data=form) as answer,
    ):
        assert await answer.json() == ["Ζάρια 🎲", True]
    assert len(writes) == 1
