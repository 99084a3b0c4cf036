import pytest

from cli_client.grading.roster import read_roster
from tests.processes import mazetrace, mazetrace_json
from tests.students.classes import rows_of


@pytest.mark.parametrize(
    ("text", "encoding", "students"),
    [
        ("Å One\nB Two\n", "cp1252", [("Å One", ""), ("B Two", "")]),
        ("One,A,17\r\nTwo,B,18\r\n", "utf-8", [("One A", "17"), ("Two B", "18")]),
        ("Name\tID\nOne, Ł\t7\n\t\n", "utf-16", [("One, Ł", "7")]),
        ("sep=;\nVorname;Name;Matrikelnummer\nA;One;007", "utf-8-sig", [("A One", "007")]),
        (
            'Student,ID,SIS User ID,Section\n,,,\n  Points Possible,,,\n"One, A",5,s9,1\n'
            '"Student, Test",6,,1\n',
            "utf-8",
            [("One, A", "s9")],
        ),
        (
            '"First name",Surname,"ID number","Email address"\nA,One,,a@example.org\n',
            "utf-8-sig",
            [("A One", "a@example.org")],
        ),
        ("Autumn class\nusername\nab12\n", "utf-8", [("ab12", "ab12")]),
    ],
)
def test_rosters_are_read_as_they_are_saved(tmp_path, text, encoding, students):
    (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
    assert read_roster(tmp_path / "roster.csv") == students


@pytest.mark.usefixtures("any_service")
def test_each_student_keeps_mazes_of_their_own_and_the_keys_are_right(tmp_path):
    def assign(names, out, *options):
        (tmp_path / "roster.csv").write_text("\n".join(["Name", *names]))
        assert mazetrace("assign", "roster.csv", "--out", out, *options, cwd=tmp_path).stdout
        files = sorted((tmp_path / out).glob("students/*/*.txt"))
        return {(file.parent.name, file.name): file.read_text() for file in files}

    first = assign(["=A", "../B", "C", "c", "C"], "first")
    assert len(set(first.values())) == len(first) == 15
    later = assign(["New", "C", "=A"], "later")
    assert all(first[key] == text for key, text in later.items() if key[0] != "New")
    assert not set(assign(["C"], "other", "--seed", 1).values()) & set(first.values())
    keys = rows_of(tmp_path / "first/keys.csv")
    assert (len(keys), keys[0]["student"]) == (45, "'=A")
    for key in keys[::10]:
        ours = mazetrace_json("solve", tmp_path / "first" / key["maze"], key["algorithm"])
        for name in ("created", "retrieved", "path_length"):
            assert key[name] == str(ours[name])
