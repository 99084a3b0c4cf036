import json
import subprocess
import sys

import pytest
from PIL import ImageGrab

from mazetrace.gui import preflight
from mazetrace.render.palette import LIGHT, rgb
from tests.processes import mazetrace_json, run, run_here, start, wait_until

about_x11 = pytest.mark.skipif(sys.platform != "linux", reason="X11 is used on Linux only")


@about_x11
def test_a_real_window_runs_a_search_that_watch_follows(service, x_display):
    on_screen = {"DISPLAY": x_display, "QT_QPA_PLATFORM": "xcb"}

    def xdotool(*args):
        return subprocess.run(["xdotool", *args], env=on_screen, capture_output=True, text=True)

    def colours():
        return {colour for _, colour in ImageGrab.grab(xdisplay=x_display).getcolors(1 << 20)}

    options = ["loops", "--algorithm", "queue", "--delay", 2, "--connect", service.control]
    with (
        start("mazetrace", "watch", "--json", "--connect", service.view) as watcher,
        start("mazetrace-gui", *options, env=on_screen) as gui,
    ):
        try:
            wait_until(lambda: rgb(LIGHT.entrance) in colours() and rgb(LIGHT.wall) in colours())
            found = wait_until(lambda: xdotool("search", "--name", "^loops.*Mazetrace").stdout)
            xdotool("windowfocus", "--sync", found.split()[0], "key", "space")
            watched = json.loads(watcher.communicate(timeout=60)[0])
            assert watched == mazetrace_json("solve", "loops", "queue")
            xdotool("key", "ctrl+q")
            assert gui.wait(timeout=60) == 0
        finally:
            gui.kill()
            watcher.kill()


@about_x11
@pytest.mark.parametrize("display", ["", ":4242"])
def test_without_a_display_it_says_what_to_do(display):
    nothing = {"DISPLAY": display, "WAYLAND_DISPLAY": "", "QT_QPA_PLATFORM": ""}
    done = run("mazetrace-gui", env=nothing)
    assert done.returncode == 2
    assert "mazetrace solve" in done.stderr or "apt-get install" in done.stderr


@about_x11
def test_a_missing_library_is_named_with_its_package(monkeypatch):
    monkeypatch.setattr(preflight, "_loads", lambda library: "icccm" not in library)
    with pytest.raises(preflight.CannotOpenWindow, match="libxcb-icccm") as refusal:
        preflight.check("xcb")
    assert "apt-get install libxcb-icccm4 " in refusal.value.advice


@pytest.mark.parametrize(
    "options", [["missing.txt"], ["--algorithm", "pile"], ["--generate", "0x4"]]
)
def test_bad_input_ends_it_before_a_window_opens(options):
    done = run_here("mazetrace-gui", *options)
    assert done.returncode == 2
    assert options[-1] in done.stderr


def test_more_searches_than_a_race_holds_are_refused(tmp_path):
    names = ["A", "B", "C", "D"]
    classes = "".join(f"class {name}(Stack): pass\n" for name in names)
    (tmp_path / "lists.py").write_text(f"from mazetrace import Stack\n{classes}")
    options = [f"--open-list={tmp_path / 'lists.py'}:{name}" for name in names]
    done = run_here("mazetrace-gui", "--algorithm", "queue", *options)
    assert (done.returncode, "at most 4 searches, not 5" in done.stderr) == (2, True)
