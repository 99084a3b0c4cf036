from dataclasses import replace

from PyQt6.QtWidgets import QMessageBox

from mazetrace import load_maze
from mazetrace.protocol import messages as m
from mazetrace.specs.search import SearchSpec
from tests.processes import as_release, restartable_port
from tests.service.test_sockets import start_run
from tests.support import drawn
from tests.tunnel import Tunnel


def connecting_to(link):
    return lambda dialog: (dialog.text.setText(str(link)), dialog.accept())


def test_a_student_connects_and_follows_each_new_run(gui, service):
    gui.choose("Connect", connecting_to(replace(service.view, token=bytes(15))))
    gui.until(lambda: "token" in gui.window.banner.message.text())
    assert gui.window.connection.text() == ""
    gui.choose("Connect", connecting_to(service.view))
    gui.until(lambda: f"{service.view.address}: watching" in gui.window.connection.text())

    presenter = service.client()
    for name, algorithm in [("lure", "stack"), ("thin-walls", "queue")]:
        number = start_run(presenter, load_maze(name), algorithm, playing=False).run
        presenter.ask(m.Seek(number, len(name)), m.RunState)
        gui.until_step(len(name))
        assert gui.view.frame.maze == load_maze(name)
        assert gui.window.buttons[algorithm].isChecked()
    gui.click("step")  # A viewer who takes the controls goes on alone.
    gui.until_step(11)
    assert presenter.ask(m.GetRun(number), m.RunState).position == 10


def test_it_reconnects_by_itself(open_window, start_service):
    first = start_service(port=restartable_port())
    gui = open_window("loops", first.view)
    first.kill()
    gui.until(lambda: "reconnecting" in gui.window.connection.text())
    start_run(start_service(port=first.view.port).client(), load_maze("lure"))
    gui.until(lambda: gui.verdict() == "Found a path")
    assert "watching" in gui.window.connection.text()


def test_after_a_cut_it_resumes_the_same_run_with_the_steps_that_it_had(open_window, service):
    presenter = service.client()
    number = start_run(presenter, playing=False).run
    with Tunnel(service.view.port) as tunnel:
        gui = open_window(None, replace(service.view, port=tunnel.port))
        presenter.ask(m.Seek(number, 30), m.RunState)
        gui.until(lambda: gui.view.frame is not None and gui.view.frame.step == 30)
        replay = gui.view.frame.replay
        tunnel.cut()
        gui.until(lambda: "reconnecting" in gui.window.connection.text())
        presenter.ask(m.Seek(number, 200), m.RunState)
        tunnel.is_open = True
        gui.until_step(200)
        assert gui.view.frame.replay is replay
        assert gui.window.banner.isHidden()


def test_when_its_private_service_dies_it_starts_another_and_keeps_the_edits(open_window):
    gui = open_window(drawn("S..", "..E"))
    gui.click("edit")
    gui.stroke((0.5, 1.5))
    dead = gui.service.private
    dead.process.kill()
    gui.until(lambda: gui.service.private is not dead and not gui.service.trouble)
    gui.click("end")
    gui.until(lambda: gui.verdict() == "Found a path")
    assert gui.view.frame.maze == drawn("S#.", "..E")
    assert gui.bench.document.can_undo


def test_the_library_stores_opens_reruns_and_removes(open_window, service):
    gui, other = open_window("loops", service.control), service.client()
    other.await_outcomes(start_run(other, load_maze("lure"), "stack"))

    def store(dialog):
        gui.on_next_dialog(lambda asking: (asking.setTextValue("mine"), asking.accept()))
        dialog.buttons["Store this maze…"].click()
        gui.until(dialog.mazes.topLevelItemCount)

    def using(listing, verb):
        return lambda dialog: (
            gui.until(getattr(dialog, listing).topLevelItemCount),
            dialog.buttons[verb].click(),
        )

    gui.choose("Library and runs", store)
    for listing, verb in [("runs", "Watch"), ("history", "Run again")]:
        gui.bench.set_delay(0)
        gui.choose("Library and runs", using(listing, verb))
        gui.until(lambda: gui.counts() == [40, 39, 38])
        gui.choose("Library and runs", using("mazes", "Open"))
        gui.until(lambda: gui.view.frame.maze == load_maze("loops"))

    def remove(dialog):
        gui.until(dialog.mazes.topLevelItemCount)
        gui.on_next_dialog(lambda box: box.button(QMessageBox.StandardButton.Yes).click())
        dialog.buttons["Remove"].click()
        gui.until(lambda: not dialog.mazes.topLevelItemCount())

    gui.choose("Library and runs", remove)
    assert other.stored_maze("mine") is None


def test_a_past_race_is_repeated_with_each_searchs_own_tie_rule(open_window):
    gui = open_window("open-room")
    gui.bench.use_specs([SearchSpec("heap", ties="oldest"), SearchSpec("astar")])
    gui.bench.set_delay(0)
    gui.bench.run_or_pause()
    gui.until(lambda: gui.bench.playback.mirror)
    searches = gui.bench.playback.mirror.state.searches
    assert [search.spec.tie_rule for search in searches] == ["oldest", "newest"]


def test_it_names_a_service_of_another_release(open_window, start_service, tmp_path):
    first = start_service(port=restartable_port())
    gui = open_window("loops", first.view)
    first.kill()
    start_service(port=first.view.port, env=as_release("0.1.0", tmp_path))
    gui.until(lambda: gui.window.banner.message.text().endswith("update the service"))
