import json
import shutil

import pytest

from mazetrace.errors import BadInput
from mazetrace.homework.roster import read_roster
from tests.exam.pages import text_of
from tests.homework.classes import rows_of
from tests.processes import ROOT, mazetrace, mazetrace_json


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
        ("Ada\nBob\nSid\nZoe", "utf-8", [("Ada", ""), ("Bob", ""), ("Sid", ""), ("Zoe", "")]),
        ("Иванов Пётр\nШмидт Юлия", "cp1251", [("Иванов Пётр", ""), ("Шмидт Юлия", "")]),
        ("山田 太郎\n佐藤 さくら", "cp932", [("山田 太郎", ""), ("佐藤 さくら", "")]),
        ("Sid,1\nZoe,2", "utf-8", [("Sid", "1"), ("Zoe", "2")]),
        ("Sid,Last\n1,Zoe", "utf-8", [("Zoe", "1")]),
        (
            "identifier,github_username,name\n101,ann,Ann\n103,,",
            "utf-8",
            [("Ann", "101"), ("103", "103")],
        ),
        ("SID\n17\n18", "utf-8", [("17", "17"), ("18", "18")]),
        ("Alumno;Número\nAda;1\nZoe;2", "utf-8", [("Ada", "1"), ("Zoe", "2")]),
        ("Here it is:\n```csv\nAda\nZoe\n```\nEnjoy", "utf-8", [("Ada", ""), ("Zoe", "")]),
        ("# Autumn\n- Ada\n2. Zoe", "utf-8", [("Ada", ""), ("Zoe", "")]),
        ("| Name | ID |\n|---|---|\n| Ada | 1 |", "utf-8", [("Ada", "1")]),
        ("Name,ID\nA,1001.0\nB,'007\nA,1001\nName,ID", "utf-8", [("A", "1001"), ("B", "007")]),
        ('Name,ID,Note\nA,1,"two\nlines"\nB "Bo",2,', "utf-8", [("A", "1"), ('B "Bo"', "2")]),
    ],
)
def test_rosters_are_read_as_they_are_saved(tmp_path, text, encoding, students):
    (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
    assert read_roster(tmp_path / "roster.csv").students == students


def test_each_line_that_gives_no_student_is_named(tmp_path):
    lines = ["Autumn", "Name,ID,Role", "A,1,", "", "T,2,Teacher", ",,Student", "A,1,"]
    (tmp_path / "roster.csv").write_text("\n".join(lines))
    assert [each.line for each in read_roster(tmp_path / "roster.csv").left_out] == [1, 2, 5, 6, 7]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('Ada\n"Bob\nSid\nZoe', "line 2 opens a quote"),
        ('Ada\n"Bob\nSid"\nZoe', "line 2 opens a quote"),
        ('Name,ID\nAda,1\n"Zoe,2', "line 3 opens a quote"),
        ('Name,ID,Note\nAda,1,"x\nBob,2,"y"\nZoe,3,', "line 2 opens a quote"),
        ("Name,ID\nAda,1\nZoe,1", "lines 2 and 3 give two names the id '1'"),
        ("Name,ID\nAda,1.23E+11", "a spreadsheet has rounded"),
    ],
)
def test_a_roster_that_may_mean_two_things_is_refused(tmp_path, text, cause):
    (tmp_path / "roster.csv").write_text(text)
    with pytest.raises(BadInput, match=cause):
        read_roster(tmp_path / "roster.csv")


@pytest.fixture
def assign(tmp_path, any_service):
    def run(lines, out, *options):
        (tmp_path / "roster.csv").write_text("\n".join(["Name,ID", *lines]), "utf-8")
        small = "--count", 1, "--size", "7x7"
        return mazetrace("assign", "roster.csv", "--out", out, *small, *options, cwd=tmp_path)

    return run


def files_in(folder):
    files = filter(lambda path: path.is_file(), folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_the_seed_is_drawn_kept_and_used_for_late_enrolments(tmp_path, assign):
    def seed_of(out):
        return json.loads((tmp_path / out / "assignment.json").read_text())["settings"]["--seed"]

    assign(["Ada,1001", "Bob,007"], "a"), assign(["Ada,1001"], "b")
    assert seed_of("a") != seed_of("b")
    before = files_in(tmp_path / "a")
    assert "1 new student." in assign(["Zoe,9", "Robert,7"], "a").stdout
    after = files_in(tmp_path / "a")
    assert after["keys.csv"].startswith(before["keys.csv"])
    assign(["Ada,1001.0", "Bob,007", "Zoe,9"], "c", "--seed", seed_of("a"))
    assert files_in(tmp_path / "c") == after

    for other in (["--seed", 1], ["--count", 2], ["--order", "SWNE"]):
        assert assign(["Ada,1001"], "a", *other).returncode == 2
    assert files_in(tmp_path / "a") == after
    assert assign(["Ada,1001"], "a", "--seed", 1, "--force").returncode == 0
    assert [path.name for path in (tmp_path / "a/students").iterdir()] == ["Ada (1001)"]


def test_a_student_who_gains_an_id_is_not_new_but_a_namesake_is(assign):
    assign(["Ann,ann@example.org", "Bo,2"], "a")
    assert "0 new students" in assign(["Ann,1", "Bo,2"], "a").stdout
    assert "1 new student." in assign(["Bo,3"], "a").stdout


@pytest.mark.parametrize(
    ("name", "seed"), [("assigned", []), ("assigned-with-seed", ["--seed", 3])]
)
def test_a_folder_from_the_release_is_added_to(tmp_path, assign, name, seed):
    shutil.copytree(ROOT / "tests/release/2a920b2" / name, tmp_path / "old")
    before = files_in(tmp_path / "old")
    assert assign(["Late,5"], "old", "--seed", 4).returncode == 2
    assert files_in(tmp_path / "old") == before
    assert "1 new student." in assign(["=Ada,1001", "Zoë,", "Zoë,", "Late,5"], "old", *seed).stdout
    assert "1 new student." in assign(["Later,6"], "old").stdout
    after = files_in(tmp_path / "old")
    assert all(after[file].startswith(data) for file, data in before.items())
    assert len(rows_of(tmp_path / "old/keys.csv")) == 6 * 3
    assert sum(file.endswith("/sheet.pdf") for file in after) == 6


def test_each_student_gets_a_sheet_and_its_key_is_kept_apart(tmp_path, assign):
    done = assign(["Łucja <b>,1", "Bo,2"], "a", "--algorithms", "queue,tremaux")
    assert "Left off the sheets" in done.stderr
    files = files_in(tmp_path / "a")
    assert sorted(file for file in files if "Bo" in file) == [
        "keys/Bo (2).pdf",
        "students/Bo (2)/maze-1.txt",
        "students/Bo (2)/sheet.pdf",
    ]
    [theirs] = [data for file, data in files.items() if file.endswith("(1)/sheet.pdf")]
    assert "Name: Łucja <b> (1)" in text_of(theirs)
    answer = rows_of(tmp_path / "a/keys.csv")[2]
    counts = f"{answer['created']} created, {answer['retrieved']} retrieved"
    assert counts in text_of(files["keys/Bo (2).pdf"])
    assert "created" not in text_of(files["students/Bo (2)/sheet.pdf"])


def test_a_table_holds_the_whole_search_or_we_say_that_it_does_not(tmp_path, assign):
    options = "--seed", 1, "--size", "11x15", "--algorithms", "queue"
    for out, steps in {"whole": [], "short": ["--steps", 20]}.items():
        said = assign(["Bo,2"], out, *options, *steps).stdout
        key = text_of(tmp_path / out / "keys/Bo (2).pdf")
        assert ("goes on past" in said, "goes on past" in key) == (bool(steps), bool(steps))


@pytest.mark.usefixtures("any_service")
def test_each_student_keeps_mazes_of_their_own_and_the_keys_are_right(tmp_path):
    def assign(names, out, *options):
        (tmp_path / "roster.csv").write_text("\n".join(["Name", *names]))
        assert mazetrace(
            "assign", "roster.csv", "--out", out, "--no-sheets", *options, cwd=tmp_path
        ).stdout
        files = sorted((tmp_path / out).glob("students/*/*.txt"))
        return {(file.parent.name, file.name): file.read_text() for file in files}

    first = assign(["=A", "../B", "C", "c", "C"], "first", "--seed", 0)
    assert len(set(first.values())) == len(first) == 15
    later = assign(["New", "C", "=A"], "later", "--seed", 0)
    assert all(first[key] == text for key, text in later.items() if key[0] != "New")
    assert not set(assign(["C"], "other", "--seed", 1).values()) & set(first.values())
    keys = rows_of(tmp_path / "first/keys.csv")
    assert (len(keys), keys[0]["student"]) == (45, "'=A")
    for key in keys[::10]:
        ours = mazetrace_json("solve", tmp_path / "first" / key["maze"], key["algorithm"])
        for name in ("created", "retrieved", "path_length"):
            assert key[name] == str(ours[name])


@pytest.mark.usefixtures("any_service")
@pytest.mark.parametrize(("encoding", "is_said"), [("cp1252", True), ("utf-8", False)])
def test_a_guessed_encoding_is_said_with_a_name_to_check(tmp_path, encoding, is_said):
    (tmp_path / "roster.csv").write_bytes("Ada\nZoë Müller".encode(encoding))
    done = mazetrace("assign", "roster.csv", "--out", "out", "--count", 1, cwd=tmp_path)
    assert (done.returncode, "such as 'Zoë Müller'" in done.stderr) == (0, is_said)
