"""The report's charts. They use matplotlib without pyplot, so they need no display."""

import io
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import LogLocator, NullFormatter

from shared.report.answers import group_name
from shared.report.document import Chart
from shared.report.statistics import MEASURES, Study, quartiles
from shared.specs.experiment import GIVEN, Measurement

# From Okabe and Ito's palette for colour-blind readers. Markers tell lines apart in grey print.
_COLOURS = ["#e69f00", "#56b4e9", "#00664a", "#cc79a7", "#0072b2", "#d55e00", "#f0e442", "#777777"]
_MARKERS = "os^DvPX*"


def measures_chart(study: Study) -> Chart:
    figure = Figure(figsize=(9, 7.5), layout="constrained")
    width = 0.8 / len(study.algorithms)
    for axes, measure in zip(figure.subplots(len(MEASURES)), MEASURES, strict=True):
        for place, algorithm in enumerate(study.algorithms):
            for group in study.groups_with(measure):
                axes.boxplot(
                    study.values(group, algorithm, measure),
                    positions=[study.groups.index(group) - 0.4 + (place + 0.5) * width],
                    widths=width * 0.8,
                    whis=(5, 95),
                    showfliers=False,
                    patch_artist=True,
                    boxprops={"facecolor": _COLOURS[place]},
                    medianprops={"color": "black", "linewidth": 1.8},
                )
        axes.set_xticks(range(len(study.groups)), [group_name(group) for group in study.groups])
        axes.set_xlim(-0.5, len(study.groups) - 0.5)
        _tidy(axes, measure.title)
    keys = [Patch(color=_COLOURS[place]) for place in range(len(study.algorithms))]
    figure.legend(keys, study.algorithms, loc="outside upper right", ncols=8, frameon=False)
    description = "Each box spans the middle half of the mazes, and its whiskers 5% to 95%."
    return Chart("measures.png", description, _png(figure))


def growth_chart(study: Study, measurements: Sequence[Measurement]) -> Chart:
    is_given = study.groups == [GIVEN]
    series = [row for row in measurements if is_given or row.series == "growth"]
    figure = Figure(figsize=(9, 3.3), layout="constrained")
    panels = figure.subplots(1, len(study.groups), sharey=True, squeeze=False)[0]
    for axes, group in zip(panels, study.groups, strict=True):
        for place, algorithm in enumerate(study.algorithms):
            by_size: dict[int, list[int]] = {}
            for row in series:
                if (row.group, row.algorithm) == (group, algorithm):
                    by_size.setdefault(row.rows * row.cols, []).append(max(1, row.retrieved))
            sizes = sorted(by_size)
            low, middle, high = zip(*(quartiles(by_size[size]) for size in sizes), strict=True)
            style = _MARKERS[place] + ("" if is_given else "-")
            axes.loglog(sizes, middle, style, color=_COLOURS[place], markersize=4, label=algorithm)
            if not is_given:
                axes.fill_between(sizes, low, high, color=_COLOURS[place], alpha=0.15, linewidth=0)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter("{x:,.0f}")
            axis.set_minor_formatter(NullFormatter())
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if is_given else (2,), numticks=8))
        _tidy(axes, group_name(group))
    panels[0].set_ylabel("Nodes retrieved")
    figure.supxlabel("Cells in the maze", fontsize="medium")
    keys, names = panels[0].get_legend_handles_labels()
    figure.legend(keys, names, loc="outside upper right", ncols=8, frameon=False)
    description = "How effort grows with size, on logarithmic axes: the median at each size."
    bands = "" if is_given else " Bands span the middle half."
    return Chart("growth.png", description + bands, _png(figure))


def _tidy(axes: Axes, title: str) -> None:
    axes.set_title(title, loc="left", fontsize=11, fontweight="bold")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="#e3e6ea")
    axes.set_axisbelow(True)


def _png(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=140, metadata={"Software": None})
    return buffer.getvalue()
