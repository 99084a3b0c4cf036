"""The folder that `grade` writes. Marking again with the same settings adds to it."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import msgspec

from mazetrace.homework.grading.file_names import distinct_file_names
from mazetrace.homework.grading.homework import Homework
from mazetrace.homework.grading.marks import Marks, grades_csv
from mazetrace.homework.grading.pages import summary_page
from mazetrace.system.results_folder import ResultsFolder

OWN_NAMES = ["feedback", "grades.csv", "summary.html", "marks.json"]


class MarksFolder:
    def __init__(self, path: Path, homework: Homework, *, force: bool) -> None:
        self.path, self._homework, self._force = path, homework, force

    def pages_for(self, students: Sequence[str]) -> list[str]:
        """Each student's feedback file. Raises now if writing the marks would lose anything."""
        folder, earlier = self._opened()
        new = [student for student in students if student not in earlier]
        taken = [marks.page.removesuffix(".html") for marks in earlier.values()]
        names = dict(zip([*earlier, *new], distinct_file_names([*taken, *new]), strict=True))
        pages = [f"{names[student]}.html" for student in students]
        files = ["grades.csv", "summary.html", *(f"feedback/{page}" for page in pages)]
        folder.check_can_write(dict.fromkeys(files))
        return pages

    def add(self, marked: Sequence[tuple[Marks, bytes]], loose_files: list[str]) -> list[Marks]:
        """Write these marks and feedback pages, and return the marks of everyone in the folder."""
        folder, by_student = self._opened()
        files = {}
        for marks, page in marked:
            earlier = by_student.get(marks.student)
            # A fault of the machine takes away no mark that was given before.
            if earlier is None or earlier.unjudged or not marks.unjudged:
                by_student[marks.student] = marks
                files[f"feedback/{marks.page}"] = page
        everyone = sorted(by_student.values(), key=lambda marks: marks.student.casefold())
        files["summary.html"] = summary_page(self._homework, everyone, loose_files)
        folder.write(files | {"grades.csv": grades_csv(everyone)}, everyone)
        return everyone

    def _opened(self) -> tuple[ResultsFolder, dict[str, Marks]]:
        folder = ResultsFolder(
            self.path, "marks.json", _settings_of(self._homework), force=self._force
        )
        earlier = msgspec.convert(folder.kept or [], list[Marks])
        return folder, {marks.student: marks for marks in earlier}


def is_marks_folder(path: Path) -> bool:
    return (path / "feedback").is_dir() and (path / "grades.csv").exists()


def _settings_of(homework: Homework) -> dict[str, object]:
    cases = homework.cases
    return {
        "--run": homework.invocation.run,
        "--maze-as": homework.invocation.maze_as,
        "--input": homework.invocation.input,
        "--output": homework.invocation.output,
        "--build": homework.build,
        "--seconds": homework.seconds,
        "--algorithms": homework.algorithms,
        "--mazes": {
            case.file_name: hashlib.sha256(case.file + case.maze).hexdigest() for case in cases
        },
        "--strict": cases[0].key is not None,
        "--require-summary": homework.requires_summary,
        "conventions": msgspec.structs.replace(cases[0].spec, algorithm=""),
    }
