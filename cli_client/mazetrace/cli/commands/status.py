"""`mazetrace status`: check that a service answers, and list its runs."""

from mazetrace.cli.service import Service
from mazetrace.cli.shared_options import CommandOptions, json_flag
from mazetrace.wording import printable


class Options(CommandOptions):
    needs_service = False

    json: bool = json_flag("the answer")


def run(options: Options, service: Service) -> int:
    from mazetrace.cli import results

    service.shared_link("status")
    client = service.client
    welcome, runs = client.welcome, client.list_runs()
    if options.json:
        service_facts = {"version": welcome.service_version, "role": welcome.role}
        results.print_json(service_facts | {"runs": list(map(results.run_as_json, runs))})
        return 0
    print(
        f"Mazetrace {welcome.service_version} at {client.link.address}, by its {welcome.role} link."
    )
    rows = [
        [
            str(run.run),
            printable(run.title),
            run.algorithms,
            "everyone" if run.shown else "control links",
            f"{run.position:,} of {run.length:,}",
        ]
        for run in runs
    ]
    print(results.table([["Run", "Maze", "Searches", "Seen by", "Step"], *rows], text_columns=4))
    return 0
