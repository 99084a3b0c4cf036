"""Turning a user's bytes into text."""

from collections.abc import Sequence

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")

# A short text gives little evidence, so chardet is offered few encodings. Adding the Central
# European or the DOS one garbles Western names, and adding the Korean one garbles Chinese names.
WRITING_ENCODINGS = (*_UNICODE, "cp1252", "cp1251", "cp932", "gb18030", "big5")
# The lines of a DOS drawing pass for Russian letters, so a drawing has a list of its own.
DRAWING_ENCODINGS = (*_UNICODE, "cp1252", "cp437")


def decoded(data: bytes, encodings: Sequence[str] = WRITING_ENCODINGS) -> str:
    return data.decode(encoding_of(data, encodings), "replace")


def encoding_of(data: bytes, encodings: Sequence[str] = WRITING_ENCODINGS) -> str:
    import chardet  # It takes a tenth of a second to load, and many commands read no text.

    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=encodings)
    return found["encoding"] or "utf-8"
