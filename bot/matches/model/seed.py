"""The secret behind a match's dice."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Seed:
    secret: bytes = field(repr=False)
    fingerprint: str
    """Shown before the first roll. It is stored apart, so that a changed secret is found out."""
