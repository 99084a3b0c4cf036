"""`mazetrace grade`"""

import sys
import tempfile
import threading
from argparse import Namespace
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from pathlib import Path

from mazetrace.cli.homework_setting import homework_from
from mazetrace.cli.progress import ProgressBar
from mazetrace.cli.results import print_json, table
from mazetrace.cli.service import Service
from mazetrace.command_line.program import OUR_FAULT_STATUS
from mazetrace.errors import BadInput, Cancelled
from mazetrace.homework.grading.gradescope_zip import autograder_zip
from mazetrace.homework.grading.homework import Homework
from mazetrace.homework.grading.marking import OUR_FAULT, Result, mark, not_marked
from mazetrace.homework.grading.marks import Marks, commonest
from mazetrace.homework.grading.marks_folder import OWN_NAMES, MarksFolder, is_marks_folder
from mazetrace.homework.grading.pages import feedback_page
from mazetrace.homework.grading.sandbox import (
    WITHOUT_CONFINEMENT,
    Sandbox,
    prepared_sandbox,
    scratch_folder,
    why_confinement_fails,
)
from mazetrace.homework.grading.submissions import Submission, innermost, submissions_in, unzip
from mazetrace.system.cores import usable_cores
from mazetrace.system.disk import data_dir, write_atomically
from mazetrace.wording import counted, escaped, printable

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
    if not args.unconfined and (cause := why_confinement_fails()):
        refusal = BadInput(f"cannot keep the submissions apart on this machine: {cause}")
        raise refusal.with_advice(WITHOUT_CONFINEMENT)

    folder, out = Path(args.folder), MarksFolder(Path(args.out), homework, force=args.force)
    private = [folder, out.path, data_dir(), Path(tempfile.gettempdir())]
    marked: dict[str, tuple[Marks, bytes]] = {}
    with scratch_folder() as scratch:
        submissions, loose_files = _find_submissions(folder, out.path, scratch)
        pages = out.pages_for([each.student for each in submissions])
        by_page = dict(zip(pages, submissions, strict=True))
        with prepared_sandbox(homework.commands, private, confines=not args.unconfined) as sandbox:
            try:
                _mark_all(homework, by_page, sandbox, marked)
            except BaseException:
                if marked:
                    _keep_marks_so_far(homework, by_page, marked, out)
                raise
    everyone = out.add(list(marked.values()), loose_files)
    marked_now = [marked[page][0] for page in pages]
    if args.json:
        print_json([marks.as_row() for marks in marked_now])
    else:
        _print_summary(marked_now, len(everyone) - len(marked_now), out.path)
    return _report_unjudged(marked_now)


def _find_submissions(folder: Path, out: Path, scratch: Path) -> tuple[list[Submission], list[str]]:
    """With the names of the loose files."""
    shown = printable(str(folder))
    if folder.is_file() and folder.suffix.lower() == ".zip":
        unzip(folder, scratch, times_the_limit=16)
        folder = innermost(scratch)
    elif not folder.is_dir():
        raise BadInput(f"{shown} is neither a folder nor a zip")
    results = [out, *filter(is_marks_folder, folder.iterdir())]
    ours = [(each / name).resolve() for each in results for name in ["", *OWN_NAMES]]
    submissions, others = submissions_in(folder, ours)
    if any(out.resolve().is_relative_to(each.path.resolve()) for each in submissions):
        raise BadInput("--out is inside a student's folder, and submissions are never changed")
    if not submissions:
        raise BadInput(f"{shown} has no submissions: it needs a folder or a zip for each student")
    if others:
        names_shown = ", ".join(map(printable, others[:5])) + ", …" * (len(others) > 5)
        print(f"Not marked, being neither a folder nor a zip: {names_shown}", file=sys.stderr)
    return [each._replace(student=escaped(each.student)) for each in submissions], others


def _mark_all(
    homework: Homework,
    by_page: dict[str, Submission],
    sandbox: Sandbox,
    marked: dict[str, tuple[Marks, bytes]],
) -> None:
    """Put each student's marks and feedback into `marked`, as soon as they are ready."""
    stopping = threading.Event()

    def stop_if_asked(done: int, total: int) -> None:
        if stopping.is_set():
            raise Cancelled("cancelled")

    def mark_one(page: str, submission: Submission) -> None:
        stop_if_asked(0, 0)
        results = mark(homework, submission.path, sandbox, stop_if_asked)
        marked[page] = _marks_and_feedback(homework, submission, page, results)

    with ThreadPoolExecutor(usable_cores()) as pool, ProgressBar("Marking") as progress:
        try:
            tasks = [pool.submit(mark_one, *pair) for pair in by_page.items()]
            done = 0
            while done < len(tasks):
                finished = wait(tasks, 0.2, FIRST_EXCEPTION).done
                for task in finished:
                    task.result()
                progress(done := len(finished), len(tasks))
        finally:
            stopping.set()


def _marks_and_feedback(
    homework: Homework, submission: Submission, page: str, results: list[Result]
) -> tuple[Marks, bytes]:
    marks = Marks.of(submission.student, page, results)
    return marks, feedback_page(homework, marks, results)


def _keep_marks_so_far(
    homework: Homework,
    by_page: dict[str, Submission],
    marked: dict[str, tuple[Marks, bytes]],
    out: MarksFolder,
) -> None:
    stopped = [Result(case, not_marked("the marking was stopped")) for case in homework.cases]
    others = [page for page in by_page if page not in marked]
    unmarked = [_marks_and_feedback(homework, by_page[page], page, stopped) for page in others]
    out.add([*marked.values(), *unmarked], [])
    kept = f"The marks of {len(marked):,} of {len(by_page):,} are in {printable(str(out.path))}"
    print(f"{kept}. Run the same command to mark them all.", file=sys.stderr)


def _print_summary(marked: list[Marks], earlier: int, out: Path) -> None:
    full = sum(marks.score == marks.max_score for marks in marked)
    print(f"Marked {counted(len(marked), 'submission')}: {full:,} with full marks.")
    if faults := commonest(marked, lambda fault: fault.kind)[:_FAULTS_PRINTED]:
        rows = [[name, f"{len(students):,}"] for name, students in faults]
        print(table([["Fault", "Students"], *rows], text_columns=1))
    others = f", with {counted(earlier, 'student')} marked before" if earlier else ""
    print(f"grades.csv, summary.html and feedback/ are in {printable(str(out))}{others}.")


def _report_unjudged(marked: list[Marks]) -> int:
    """Name the students who have no score, and return the exit status."""
    causes = [(marks.student, marks.why_unjudged) for marks in marked if marks.why_unjudged]
    for student, cause in causes:
        print(f"{student} has no score. {cause.sentences[0]}", file=sys.stderr)
    if any(cause.kind == OUR_FAULT for _, cause in causes):
        return OUR_FAULT_STATUS
    return BadInput.exit_status if causes else 0
