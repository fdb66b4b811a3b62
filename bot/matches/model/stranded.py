"""The state of a match that has lost its channel."""

from typing import NamedTuple

from bot.matches.model.place import Place


class LostChannel(NamedTuple):
    expires_at: float
    """When the match ends unless it is carried on, on the server's uptime."""
    was_public: bool
    """Every member could view the channel. In doubt it was private."""
    proposed_by: int | None = None
    """The colour of the side that has asked to go on in the channel `proposed_in`."""
    proposed_in: int | None = None

    def would_expose(self, old: Place, new: Place) -> bool:
        """Return whether people who could not see the match in `old` might see it in `new`."""
        is_beside = not old.private and old.parent_id == (new.parent_id or new.channel_id)
        return not (self.was_public or is_beside or old.channel_id == new.channel_id)
