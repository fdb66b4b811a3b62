"""The preview's page in the browser, which simcord alone would tie to one channel.

This leans on simcord's private names, which is safe because its version is pinned.
"""

from typing import Any

from simcord.backend.access import can_access_channel
from simcord.builders import ChannelHandle
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

PHONE = 390
"""The width of a phone's screen."""
LIKE_DISCORD = """
.channel-message { display: flex; flex-direction: column; }
.message-components { order: 1; padding-top: 6px; }
"""
"""Discord puts a message's buttons under its picture, and simcord puts them above."""
_SCROLL_TO_NEW_MESSAGES = """
new ResizeObserver(() => {
  const timeline = document.getElementById("channel-timeline");
  if (document.getElementById("history-newer").hidden) timeline.scrollTop = timeline.scrollHeight;
}).observe(document.getElementById("channel-message-list"));
"""


class _Server(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        additions = {"/preview.css": LIKE_DISCORD, "/app.js": _SCROLL_TO_NEW_MESSAGES}
        if request.path in additions:
            response.text += additions[request.path]
        return response


class Window(Preview):
    # Changing viewer asks for every board at once, and simcord's limit would drop most of them.
    _MAX_MEDIA_BYTES = 2**30

    def __init__(self, env: Any, channel: Any, viewers: list[Any], width: int, port: int) -> None:
        super().__init__(
            env,
            channel,
            tuple(viewers),
            layout="channel",
            display="fixed",
            width=width,
            height=760,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._server = _Server(self, port)
        self.home = channel
        self._followed: int | None = None

    @property
    def viewer(self) -> Any:
        """The member whom the newest browser tab is showing."""
        return list(self._pages.values())[-1].viewer

    def places(self) -> list[Any]:
        """List the channels and threads that the viewer can open, oldest first."""
        return [
            ChannelHandle(self.env, self.home.guild, channel)
            for channel in self.env.backend.channels.values()
            if channel.guild_id and can_access_channel(self.env, channel.id, self.viewer)
        ]

    def go_to(self, place: Any) -> None:
        if place.id == self.channel.id:
            return
        self.channel = place
        for page in self._pages.values():
            self._clear_page_assets(page)
            page.channel_id, page.target_id = place.id, None
            page.generation += 1

    def follow_the_viewer(self) -> None:
        """Go to where the viewer was last pinged, once for each ping."""
        places = {place.id: place for place in self.places()}
        pings = [
            (message.id, place_id)
            for place_id in places
            for message in self.env.backend.messages.get(place_id, {}).values()
            if self.viewer.id in message.ping_user_ids
        ]
        if self.channel.id not in places:
            self.go_to(self.home)
        if pings and max(pings)[0] != self._followed:
            self._followed, place_id = max(pings)
            self.go_to(places[place_id])

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """Focus on no message, since the page would scroll back to it."""

    def _publish(self, page: Any, *, reason: Any = "action") -> None:
        # simcord holds its window at the message in focus, and so loses a board that is replaced.
        if reason != "navigation":
            page.window_end_id = None
        super()._publish(page, reason=reason)
