"""A student's feedback and the class's summary, each as one HTML file."""

import base64
from collections.abc import Sequence
from typing import NamedTuple

import jinja2

from mazetrace.homework.grading.homework import Homework
from mazetrace.homework.grading.marking import graph_of
from mazetrace.homework.grading.marks import Marks, Unread, commonest
from mazetrace.homework.grading.result import Result
from mazetrace.homework.judge.tracing import trace_of
from mazetrace.homework.judging_together import FROM_THE_EXIT
from mazetrace.render.fault_frame import frame_at_fault
from mazetrace.render.frame import State
from mazetrace.render.image import draw_image, png_bytes
from mazetrace.render.palette import LIGHT, legend_for, legend_of_costs

_PICTURE_PIXELS = 560
_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("mazetrace.homework.grading", "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Picture(NamedTuple):
    address: str
    caption: str
    legend: list[tuple[str, str]]  # Names and colours.


def feedback_page(homework: Homework, marks: Marks, results: Sequence[Result]) -> bytes:
    first_faults: dict[str, Result] = {}
    for result in results:
        if result.fault is not None and not result.is_unread:
            # A submission that never ran has the same fault in every search.
            first_faults.setdefault(result.case.algorithm if result.judged else "", result)
    shown = [(each, _picture(each)) for each in first_faults.values()]
    unread = list(dict.fromkeys(Unread.of(each) for each in results if each.is_unread))
    return _page(
        "feedback",
        homework=homework,
        marks=marks,
        results=results,
        shown=shown,
        unread=unread,
        advice=next((each.advice for each in results if each.advice), ""),
    )


def summary_page(homework: Homework, everyone: Sequence[Marks], loose_files: list[str]) -> bytes:
    return _page(
        "summary",
        homework=homework,
        everyone=everyone,
        loose_files=loose_files,
        full_marks=sum(marks.score == marks.max_score for marks in everyone),
        faults=commonest(everyone, lambda fault: fault.kind),
        bugs=commonest(everyone, lambda fault: fault.likely),
    )


def _page(name: str, **values: object) -> bytes:
    return _TEMPLATES.get_template(f"{name}.html.jinja").render(values).encode(errors="replace")


def _picture(result: Result) -> Picture | None:
    if result.judged is None or FROM_THE_EXIT in result.judged.conventions:
        return None
    graph = graph_of(result.case)
    frame = frame_at_fault(*trace_of(graph, result.judged))
    caption = f"Your search at step {frame.step:,}."
    if not result.judged.steps:
        caption = "The path that you printed." if frame.path_length else "The maze."
    caption += " The cross marks the fault." if frame.fault_cell is not None else ""
    png = base64.b64encode(png_bytes(draw_image(frame, LIGHT, _PICTURE_PIXELS))).decode()
    legend = [
        (name, LIGHT.line if state == State.PATH else LIGHT.of(state))
        for state, name in legend_for([frame]).items()
    ]
    legend += [(name, LIGHT.of_cost(cost)) for cost, name in legend_of_costs([frame]).items()]
    return Picture(f"data:image/png;base64,{png}", caption, legend)
