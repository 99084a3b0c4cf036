"""A report as the files that are written. Importing this loads matplotlib, which is slow."""

from collections.abc import Sequence

from mazetrace.report.charts import growth_chart, measures_chart
from mazetrace.report.compose import compose
from mazetrace.report.html import to_html
from mazetrace.report.markdown import to_markdown
from mazetrace.report.spreadsheet import to_csv
from mazetrace.report.study import Study


def report_files(study: Study, flags: Sequence[str] = ()) -> dict[str, bytes]:
    charts = measures_chart(study), growth_chart(study)
    blocks = compose(study, *charts, flags)
    return {
        "report.html": to_html(blocks).encode(),
        "report.md": to_markdown(blocks).encode(),
        "searches.csv": to_csv(study.findings, study.file_names),
        **{chart.file_name: chart.png for chart in charts},
    }
