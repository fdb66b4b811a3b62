"""Notes everything that the bot shows, including what it later edits away or deletes."""

import json
from typing import NamedTuple

_PICTURES = (".png", ".gif")


class Sighting(NamedTuple):
    channel_id: int
    reader_id: int | None
    """The only member who can read it, or None if the whole channel can."""
    text: str
    """Its words, the labels and IDs of its buttons, its alt text, and its files of text."""
    pinged: tuple[int, ...] = ()


def _only_retires(message, fields):
    """Tell whether an edit takes a message's buttons off, and writes no line that was not there."""
    lines = set((fields.get("content") or "").splitlines())
    loses_buttons = message.components and fields.get("components") == []
    return loses_buttons and lines <= set(message.content.splitlines())


class Witness:
    def __init__(self, backend, story, monkeypatch):
        self.sightings = []
        self.parents = {}
        """The channel of each thread that was ever opened."""
        self._story = story
        self._backend = backend
        post, edit, open_thread = (
            backend.commit_message,
            backend.edit_message,
            backend.create_thread,
        )

        def posting(message, **options):
            posted = post(message, **options)
            self._note(posted, vars(posted), tuple(posted.ping_user_ids))
            return posted

        def editing(channel_id, message_id, fields):
            old = backend.get_message(channel_id, message_id)
            new = [file for file in fields.get("attachments") or [] if file not in old.attachments]
            written = {**fields, "attachments": new}
            if _only_retires(old, fields):
                written["content"] = ""
            self._note(edited := edit(channel_id, message_id, fields), written)
            return edited

        def opening(parent_id, name, *arguments, **options):
            thread = open_thread(parent_id, name, *arguments, **options)
            self.parents[thread.id] = parent_id
            self.sightings.append(Sighting(thread.id, None, name))
            return thread

        monkeypatch.setattr(backend, "commit_message", posting)
        monkeypatch.setattr(backend, "edit_message", editing)
        monkeypatch.setattr(backend, "create_thread", opening)

    def note_choices(self, channel, member, choices):
        """Note what an autocomplete offered."""
        self.sightings.append(Sighting(channel.id, member.id, str(choices)))

    def _note(self, message, written, pinged=()):
        if message.author_id != self._backend.bot_user.id:
            return
        parts = [written.get("content") or ""]
        for field in ("components", "embeds"):
            parts += [json.dumps(written[field], ensure_ascii=False)] if written.get(field) else []
        for file in written["attachments"]:
            parts += [file["filename"], file["description"] or ""]
            if not file["filename"].endswith(_PICTURES):
                parts.append(self._backend.cdn.get(file["url"]).decode(errors="replace"))
        reader = int(message.interaction_metadata["user"]["id"]) if message.is_ephemeral else None
        self.sightings.append(Sighting(message.channel_id, reader, "\n".join(parts), pinged))
        where = self._backend.get_channel(message.channel_id).name + ", privately" * bool(reader)
        self._story.append(f"    {where}: {parts[0][-200:]!r}")
