"""docker-compose.yml's command lines, as plain processes on loopback."""

import json
import re
import subprocess

import yaml

from tests.processes import ROOT, restartable_port, run, start, wait_until

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def test_the_service_its_health_check_the_client_and_the_cluster(tmp_path):
    dask_port = str(restartable_port())
    variables = {"MAZETRACE_SCHEDULER": "tcp://scheduler:8786"}

    def local(text):
        text = re.sub(r"\$\{(\w+):-(.*)\}", lambda found: variables.get(found[1], found[2]), text)
        text = re.sub(r"0\.0\.0\.0|^service$|(?<=//)scheduler", "127.0.0.1", text)
        return text.replace("/data", str(tmp_path)).replace("7420", "0").replace("8786", dask_port)

    def as_in(name, *command):
        environment = {key: local(value) for key, value in SERVICES[name]["environment"].items()}
        return run(*command, env=environment)

    with (tmp_path / "log").open("w") as log:
        processes = [
            start(*map(local, SERVICES[name]["command"]), stdout=log, stderr=subprocess.STDOUT)
            for name in ("service", "scheduler", "worker")
        ]
    try:
        health_check = SERVICES["service"]["healthcheck"]["test"][1:]
        wait_until(lambda: as_in("service", *health_check).returncode == 0)
        client = SERVICES["client"]
        assert "solved" in as_in("client", *client["entrypoint"], *client["command"]).stdout
        wait_until(lambda: "Registered to" in (tmp_path / "log").read_text())
        analysis = ["analyze", "--samples", 1, "--size", "7x7", "--out", tmp_path / "report"]
        assert as_in("client", *client["entrypoint"], *analysis).returncode == 0
        token = json.loads((tmp_path / "links.json").read_text())["control"].rpartition("/")[2]
        assert token not in (tmp_path / "log").read_text()
        processes[0].terminate()
        processes[0].wait()
        assert as_in("service", *health_check).returncode == 3
    finally:
        for process in reversed(processes):
            process.terminate()
            process.wait()
