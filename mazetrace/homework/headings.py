"""The headings under which course systems and spreadsheets list students."""

import re

# Headings, in lower case and without punctuation. The likelier come first.
_NAMES = ["name", "fullname", "studentname", "student", "displayname", "sortablename", "nom"]
_FIRST_NAMES = ["firstname", "first", "givenname", "forename", "vorname", "prénom", "nombre"]
_LAST_NAMES = ["lastname", "last", "surname", "familyname", "nachname", "nom", "apellidos", "name"]
_IDS = [
    *("studentid", "sisuserid", "idnumber", "sid", "studentnumber", "orgdefinedid", "id", "userid"),
    *("matrikelnummer", "username", "netid", "sisloginid", "login", "emailaddress", "email"),
    *("identifier", "githubusername"),
]
HEADINGS = {*_NAMES, *_FIRST_NAMES, *_LAST_NAMES, *_IDS}


def plain_heading(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.lower())


def name_and_id_columns(headings: list[str]) -> tuple[list[int], list[int]] | None:
    """The columns that make up a name, and those that may hold an id."""

    def found(wanted: list[str]) -> list[int]:
        return [headings.index(each) for each in wanted if each in headings]

    first, last = found(_FIRST_NAMES)[:1], found(_LAST_NAMES)[:1]
    names = first + last if first and last else found(_NAMES)[:1] or first + last
    return (names, found(_IDS)) if names or found(_IDS) else None
