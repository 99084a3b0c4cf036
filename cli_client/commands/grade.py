"""`mazetrace grade`"""

import sys
import tempfile
import threading
from argparse import Namespace
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from pathlib import Path

from cli_client.grading.file_names import distinct_file_names
from cli_client.grading.gradescope_zip import autograder_zip
from cli_client.grading.homework import Homework
from cli_client.grading.marking import mark
from cli_client.grading.marks import Marks, commonest, grades_csv
from cli_client.grading.pages import feedback_page, summary_page
from cli_client.grading.setting import check_installed, homework_from
from cli_client.grading.submissions import Submission, innermost, submissions_in, unzip
from cli_client.progress import ProgressBar
from cli_client.results import print_json, table
from cli_client.service import Service
from shared.errors import BadInput, Cancelled
from shared.system.cores import usable_cores
from shared.system.disk import check_writable, write_atomically, write_together
from shared.wording import counted, printable

_NOT_A_SANDBOX = (
    "The limits on time, memory and output are not a sandbox: "
    "these programs can do all that you can."
)
_FAULTS_PRINTED = 8


def run(args: Namespace, service: Service) -> int:
    if args.gradescope and (args.folder or args.out):
        raise BadInput("--gradescope only writes an autograder: leave out FOLDER and --out")
    if not args.gradescope and not (args.folder and args.out):
        raise BadInput("give FOLDER and --out DIR, or else --gradescope FILE.zip")
    homework = homework_from(args, service)
    if args.gradescope:
        write_atomically(Path(args.gradescope), autograder_zip(homework))
        points = counted(len(homework.cases), "point")
        print(f"Wrote {printable(args.gradescope)}. Set the autograder to {points}.")
        return 0

    check_installed(homework)
    out = Path(args.out)
    with tempfile.TemporaryDirectory(prefix="mazetrace-") as scratch:
        submissions, loose_files = _find_submissions(Path(args.folder), out, Path(scratch))
        (out / "feedback").mkdir(parents=True, exist_ok=True)
        check_writable(out / "feedback")
        print(_NOT_A_SANDBOX, file=sys.stderr)
        marked = _mark_all(homework, submissions)
    everyone = [marks for marks, _ in marked]
    files = {out / "feedback" / marks.page: page for marks, page in marked}
    files[out / "summary.html"] = summary_page(homework, everyone, loose_files)
    write_together(files | {out / "grades.csv": grades_csv(everyone)})
    if args.json:
        print_json([marks.as_row() for marks in everyone])
    else:
        _print_summary(everyone, out)
    return 0


def _find_submissions(folder: Path, out: Path, scratch: Path) -> tuple[list[Submission], list[str]]:
    """With the names of the loose files."""
    shown = printable(str(folder))
    if folder.is_file() and folder.suffix.lower() == ".zip":
        unzip(folder, scratch, times_the_limit=16)
        folder = innermost(scratch)
    elif not folder.is_dir():
        raise BadInput(f"{shown} is neither a folder nor a zip")
    results = [out, *(page.parent for page in folder.glob("*/summary.html") if _is_results(page))]
    names = ["", "feedback", "grades.csv", "summary.html"]
    ours = [(each / name).resolve() for each in results for name in names]
    submissions, others = submissions_in(folder, ours)
    if any(out.resolve().is_relative_to(each.path.resolve()) for each in submissions):
        raise BadInput("--out is inside a student's folder, and submissions are never changed")
    if not submissions:
        raise BadInput(f"{shown} has no submissions: it needs a folder or a zip for each student")
    if others:
        names_shown = ", ".join(map(printable, others[:5])) + ", …" * (len(others) > 5)
        print(f"Not marked, being neither a folder nor a zip: {names_shown}", file=sys.stderr)
    return [each._replace(student=printable(each.student)) for each in submissions], others


def _is_results(summary: Path) -> bool:
    return summary.with_name("grades.csv").exists() and summary.with_name("feedback").is_dir()


def _mark_all(homework: Homework, submissions: list[Submission]) -> list[tuple[Marks, bytes]]:
    """Each student's marks and feedback page."""
    stopping = threading.Event()

    def stop_if_asked(done: int, total: int) -> None:
        if stopping.is_set():
            raise Cancelled("cancelled")

    def mark_one(submission: Submission, file_name: str) -> tuple[Marks, bytes]:
        stop_if_asked(0, 0)
        results = mark(homework, submission.path, stop_if_asked)
        marks = Marks.of(submission.student, f"{file_name}.html", results)
        return marks, feedback_page(homework, marks, results)

    file_names = distinct_file_names(each.student for each in submissions)
    with ThreadPoolExecutor(usable_cores()) as pool, ProgressBar("Marking") as progress:
        try:
            pairs = zip(submissions, file_names, strict=True)
            tasks = [pool.submit(mark_one, *pair) for pair in pairs]
            while len(done := wait(tasks, 0.2, FIRST_EXCEPTION).done) < len(tasks):
                for task in done:
                    task.result()
                progress(len(done), len(tasks))
        finally:
            stopping.set()
    return [task.result() for task in tasks]


def _print_summary(everyone: list[Marks], out: Path) -> None:
    full = sum(marks.score == marks.max_score for marks in everyone)
    print(f"Marked {counted(len(everyone), 'submission')}: {full:,} with full marks.")
    if faults := commonest(everyone, lambda fault: fault.kind)[:_FAULTS_PRINTED]:
        rows = [[name, f"{len(students):,}"] for name, students in faults]
        print(table([["Fault", "Students"], *rows], text_columns=1))
    print(f"grades.csv, summary.html and feedback/ are in {printable(str(out))}.")
