"""Keeping unsaved work on disk as it changes, and offering what earlier windows left behind."""

import sqlite3
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

from mazetrace.gui.model.activity import Activity, Notice
from mazetrace.gui.model.document import NO_WORDS, Document, Loaded
from mazetrace.gui.model.evented import Evented
from mazetrace.gui.model.kept_file import KeptFile, UnsavedWork


class Offer(NamedTuple):
    file: KeptFile
    title: str
    kept_at: str


@dataclass(init=False, eq=False)
class Recovery(Evented):
    offer: Offer | None = None
    is_put_off: bool = False  # Whether the offer is in the File menu alone.

    def __init__(self, document: Document, activity: Activity) -> None:
        self._document, self._activity = document, activity
        # Files are written on this thread, so that a big maze never holds up a stroke.
        self._disk = ThreadPoolExecutor(1, "recovery")
        self._writing: Future[str] | None = None
        self._file: KeptFile | None = None
        self._kept: UnsavedWork | None = None
        self._is_closed = False
        self._offer_the_next()

    def tick(self) -> None:
        """Start to write the newest unsaved work, once the last write has ended."""
        if self._is_closed or (self._writing is not None and not self._writing.done()):
            return
        if self._writing is not None and (trouble := self._writing.result()):
            text = f"Edits would not survive a crash, so save them soon: {trouble}."
            self._activity.notice = Notice(text, is_error=True)
        self._writing = None
        if (work := self._unsaved_work()) != self._kept:
            self._kept, self._writing = work, self._disk.submit(self._keep, work)

    def recover(self) -> None:
        if (offer := self.offer) is None:
            return
        found: list[UnsavedWork] = []

        def make(*_: object) -> Loaded:
            found.append(offer.file.read())
            return Loaded(found[0].maze, found[0].title, is_unsaved=True)

        def shown() -> None:
            if found[0].scene_words != NO_WORDS:
                self._document.scene_words = found[0].scene_words
                self._activity.notice = Notice("Teach > Save this scene has the note you began.")
            if self.offer is offer and not self._is_closed:
                # Finding the next offer opens every file, and Windows cannot remove an open one.
                self._offer_the_next()
                self._disk.submit(self._change_file_to, offer.file)
                self._kept = found[0]

        self._document.load("Recovering", make, shown)

    def discard_offer(self) -> None:
        if self.offer is not None:
            self.offer.file.remove()
            self._offer_the_next()

    def close(self, *, keep: bool) -> None:
        """Leave the unsaved work for the next window, or remove it. Only the first call counts."""
        if self._is_closed:
            return
        self._is_closed = True
        self._disk.shutdown()
        self._keep(self._unsaved_work() if keep else None)
        for file in (self._file, self.offer.file if self.offer else None):
            if file is not None:
                file.release()

    def _unsaved_work(self) -> UnsavedWork | None:
        document = self._document
        if document.maze is None or not (document.is_unsaved or any(document.scene_words)):
            return None
        return UnsavedWork(document.title, document.maze, document.scene_words)

    def _keep(self, work: UnsavedWork | None) -> str:
        """Write the work to disk, and return the cause of any failure, or an empty string."""
        if work is None:
            self._change_file_to(None)
            return ""
        try:
            self._file = self._file or KeptFile.create()
            self._file.write(work)
        except (OSError, sqlite3.Error) as error:
            return str(error)
        return ""

    def _change_file_to(self, file: KeptFile | None) -> None:
        if self._file is not None:
            self._file.remove()
        self._file = file

    def _offer_the_next(self) -> None:
        self.offer = next((Offer(*found) for found in KeptFile.abandoned()), None)
