"""The base of the model's classes: a change to any of their fields is announced by its name."""

from typing import ClassVar

from psygnal import SignalGroupDescriptor


class Evented:
    """A dataclass that inherits this emits the signal `events.x` when its field `x` changes.

    `events` itself emits for every field, and for the fields of any Evented that a field holds.
    Only the window's thread may set a field, so `tick` methods copy in what other threads change.
    """

    events: ClassVar[SignalGroupDescriptor] = SignalGroupDescriptor()
