import pytest

from mazetrace.errors import BadInput
from mazetrace.homework.grading.gradebook import Gradebook
from mazetrace.homework.grading.marks import Marks
from tests.homework.classes import AS_IT_CAN, ONE_SEARCH, RIGHT, RUN
from tests.processes import mazetrace

# Each has a place in braces for each score, which holds what was there before the marking.
CANVAS = (
    'Student,ID,SIS User ID,SIS Login ID,Section,Maze (771),"Maze 2, again (772)"\n'
    ",,,,,Manual Posting,\n"
    "    Points Possible,,,,,50.00,10.00\n"
    '"Smith, John",103,104,js1,A,{},=1+1\n'
    '"Smith, John",104,0103,js2,A,{},007\n'
    '"Ng, Zoë",105,,zn,A,12.00,\n'
    '"Student, Test",9,,,A,,'
)
MOODLE = (
    'ID;"Vollständiger Name";E-Mail-Adresse;Status;Bewertung;Bestwertung;Feedback\r\n'
    'Teilnehmer/in103;"John Smith";a@x.org;"Abgegeben";{};50,00;"Two\r\nlines, ""quoted"""\r\n'
    'Teilnehmer/in104;"John Smith";b@x.org;"Abgegeben";{};50,00;\r\n'
    'Teilnehmer/in105;"Zoë Ng";c@x.org;"Abgegeben";;50,00;\r\n'
)
BLACKBOARD = (
    '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Maze [Total Pts: 50 Score] |77"\r\n'
    '"Smith"\t"John"\t"103"\t"104"\t"{}"\r\n'
    '"Smith"\t"John"\t"104"\t""\t"{}"\r\n'
    '"Ng"\t"Zoë"\t"105"\t""\t"Needs Grading"\r\n'
)


def marks(student, id, score):
    return Marks(student, id, "", {"queue": score or 0}, 15, [], [], int(score is None), None)


def gradebook_of(tmp_path, text, column, encoding="utf-8"):
    (tmp_path / "export.csv").write_bytes(text.encode(encoding))
    return Gradebook(tmp_path / "export.csv", column)


@pytest.mark.parametrize(
    ("form", "encoding", "column", "scores"),
    [
        (CANVAS, "utf-8", "maze", ["50", "33.33"]),
        (CANVAS, "cp1252", "Maze (771)", ["50", "33.33"]),
        (MOODLE, "utf-8-sig", "Bewertung", ["50", '"33,33"']),
        (BLACKBOARD, "utf-16", "Maze", ["50", "33.33"]),
    ],
    ids=["canvas", "canvas from excel", "moodle", "blackboard"],
)
def test_only_the_scores_change_and_they_are_scaled(tmp_path, form, encoding, column, scores):
    gradebook = gradebook_of(tmp_path, form.format("", "3"), column, encoding)
    everyone = [marks("John Smith", "103", 15), marks("John Smith", "104", 10)]
    everyone.append(marks("Zoë Ng", "105", None))
    everyone.append(marks("Zoë Ng", "999", 15))  # Her namesake has left the course.
    assert gradebook.filled_in(everyone) == form.format(*scores).encode(encoding)
    filled, missing, *kept = gradebook.report(everyone)
    assert ["keeps the entry" in each for each in kept] == [True] * (form != MOODLE)
    assert ("2 of the scores" in filled, missing.endswith(": Zoë Ng")) == (True, True)


def test_folders_are_matched_by_name_or_login_only_where_that_is_sure(tmp_path):
    gradebook = gradebook_of(tmp_path, CANVAS.format("", ""), "Maze")
    everyone = [marks("John Smith", "", 15), marks("js2", "", 3), marks("zoë_ng", "", 0)]
    assert gradebook.filled_in(everyone).decode() == CANVAS.format("", "10").replace("12.00", "0")
    assert gradebook.report(everyone)[1].endswith(": John Smith")
    twice = [marks("js2", "", 3), marks("JS2", "", 6)]
    assert gradebook.filled_in(twice).decode() == CANVAS.format("", "")


def test_a_groups_score_goes_to_its_members_and_not_to_the_student_with_its_number(tmp_path):
    form = "ID,Nom,Grup,Nota,Màxim\nParticipant 1,Ann,B,{},30\nParticipant 2,Bob,A,{},30\n"
    form += "Participant 3,Cy,A,{},30\n"
    gradebook = gradebook_of(tmp_path, form.format("", "", ""), "Nota")
    teams = [marks("A", "1", 15), marks("B", "2", 5)]
    assert gradebook.filled_in(teams).decode() == form.format(10, 30, 30)


def test_scores_stay_as_they_are_where_there_is_no_maximum(tmp_path):
    gradebook, ada = gradebook_of(tmp_path, "Name,HW\nAda,\n", "HW"), [marks("ada", "", 7)]
    assert gradebook.filled_in(ada) == b"Name,HW\nAda,7\n"
    assert "not scaled" in gradebook.report(ada)[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,HW 1,HW 2\nAda,,", "no column is called 'HW'; it has 'HW 1', 'HW 2', 'Name'"),
        ("Name,HW (1),HW (2)\nAda,,", "give the whole heading"),
        ('Name,HW\n"Ada,\nBob,\n', "line 2 opens a quote"),
        ("ID,Name,HW,Skala\nTeilnehmer/in1,Ada,,pass fail", "not on a scale"),
        ("PK\3\4\0\0", "no CSV file"),
    ],
)
def test_a_gradebook_that_will_not_do_is_refused(tmp_path, text, cause):
    with pytest.raises(BadInput, match=cause):
        gradebook_of(tmp_path, text, "HW")


def test_from_the_download_to_the_upload(tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class/smithjohn_104_1_solver.py").write_text(RIGHT)
    (tmp_path / "class/ngzoë_105_2_solver.py").write_text("print('Ta-da!')")
    (tmp_path / "export.csv").write_bytes(CANVAS.format("", "").encode())
    options = "--run", RUN, *ONE_SEARCH, *AS_IT_CAN, "--out", "out", "--gradebook", "export.csv"
    assert mazetrace("grade", "class", *options, cwd=tmp_path).returncode == 2
    done = mazetrace("grade", "class", *options, "--column", "Maze", cwd=tmp_path)
    assert (done.returncode, "ngzoë has no score" in done.stderr) == (0, True)
    assert (tmp_path / "out/gradebook.csv").read_bytes() == CANVAS.format("", "50").encode()
    for page in ("summary.html", "feedback/ngzoë_105.html"):
        text = (tmp_path / "out" / page).read_text("utf-8")
        assert ("Ta-da!" in text, "A shortest path has" in text) == (True, True)
