"""Sends an upload to Discord in as few writes as possible."""

import io
from typing import Any

import aiohttp
from aiohttp.connector import Connection


class WholeUploads(aiohttp.TCPConnector):
    """Joins a form's parts before it is sent. aiohttp would send a board's in nine writes."""

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> Connection:
        if isinstance(req.body, aiohttp.MultipartWriter):
            # aiohttp warns of plain bytes above a megabyte, which a replay's GIF can be.
            await req.update_body(io.BytesIO(await req.body.as_bytes()))
        return await super().connect(req, *args, **kwargs)
