"""The folder that `grade` writes. Marking again with the same settings adds to it."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import msgspec

from mazetrace.homework.grading.file_names import distinct_file_names
from mazetrace.homework.grading.gradebook import Gradebook
from mazetrace.homework.grading.homework import Homework
from mazetrace.homework.grading.marks import Marks, grades_csv
from mazetrace.homework.grading.pages import summary_page
from mazetrace.system.results_folder import ResultsFolder

OWN_NAMES = ["feedback", "grades.csv", "summary.html", "marks.json", "gradebook.csv", "mazes"]

_Who = tuple[str, str]  # A student's name and id.


class MarksFolder:
    def __init__(
        self,
        path: Path,
        homework: Homework,
        gradebook: Gradebook | None,
        *,
        keeps_mazes: bool,
        force: bool,
    ) -> None:
        self.path, self._homework, self._force = path, homework, force
        self._gradebook = gradebook
        self._mazes = {f"mazes/{c.file_name}": c.file for c in homework.cases if keeps_mazes}

    def pages_for(self, students: Sequence[_Who]) -> list[str]:
        """Each student's feedback file. Raises now if writing the marks would lose anything."""
        folder, earlier = self._opened()
        new = [who for who in students if who not in earlier]
        taken = [marks.page.removesuffix(".html") for marks in earlier.values()]
        wanted = [name if id in ("", name) else f"{name}_{id}" for name, id in new]
        names = dict(zip([*earlier, *new], distinct_file_names([*taken, *wanted]), strict=True))
        pages = [f"{names[who]}.html" for who in students]
        files = ["grades.csv", "summary.html", *(f"feedback/{page}" for page in pages)]
        files += ["gradebook.csv"] if self._gradebook else []
        folder.check_can_write({**dict.fromkeys(files), **self._mazes})
        return pages

    def add(self, marked: Sequence[tuple[Marks, bytes]], loose_files: list[str]) -> list[Marks]:
        """Write these marks and feedback pages, and return the marks of everyone in the folder."""
        folder, by_student = self._opened()
        files = dict(self._mazes)
        for marks, page in marked:
            earlier = by_student.get(marks.who)
            # A fault of the machine takes away no mark that was given before.
            is_by_the_machine = marks.unjudged and not marks.first_unread
            if earlier is None or earlier.unjudged or not is_by_the_machine:
                by_student[marks.who] = marks
                files[f"feedback/{marks.page}"] = page
        everyone = sorted(by_student.values(), key=lambda m: (m.student.casefold(), m.id))
        files["summary.html"] = summary_page(self._homework, everyone, loose_files)
        if self._gradebook:
            files["gradebook.csv"] = self._gradebook.filled_in(everyone)
        folder.write(files | {"grades.csv": grades_csv(everyone)}, everyone)
        return everyone

    def _opened(self) -> tuple[ResultsFolder, dict[_Who, Marks]]:
        folder = ResultsFolder(
            self.path, "marks.json", _settings_of(self._homework), force=self._force
        )
        earlier = msgspec.convert(folder.kept or [], list[Marks])
        return folder, {marks.who: marks for marks in earlier}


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
