"""Turning a user's bytes into text."""

# People save files in these. With no list, chardet takes some short Western texts for rarer ones.
_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp437"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "koi8-r"),
    *("cp932", "euc-jp", "gb18030", "big5", "cp949"),
]


def decoded(data: bytes) -> str:
    import chardet  # It takes a tenth of a second to load, and many commands read no text.

    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_ENCODINGS)
    return data.decode(found["encoding"] or "utf-8", "replace")
