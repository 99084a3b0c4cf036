import pytest
from msgspec.structs import replace

from mazetrace import load_maze
from mazetrace.protocol import messages as m
from mazetrace.protocol.presentation import Asked, Presentation
from tests.service.in_memory import InMemory


@pytest.fixture
def asking():
    service = InMemory()
    run = service.start(load_maze("loops"), "queue", playing=False).run
    shown = Presentation(run, question=Asked(7, 0, 0))
    service.ask(m.Present("teacher", shown))
    return service, shown


def put(service, *answers, question=7):
    return service.ask(m.PutAnswers(question, answers), role="view")


def test_each_voter_counts_once_and_the_tally_waits_for_the_reveal(asking):
    service, shown = asking
    put(service, (b"a", 3), (b"b", 3), (b"c", 5))
    put(service, (b"a", 5))
    assert service.ask(m.GetPresentation(run=shown.run), role="view") == m.Presented(shown, 3)
    revealed = replace(shown, question=Asked(7, 0, 0, answer_step=1))
    assert service.ask(m.Present("teacher", revealed)).tally == ((3, 1), (5, 2))
    assert put(service, (b"b", 5)).code == "not_found"
    assert service.ask(m.Present("teacher", replace(shown, question=Asked(8, 0, 0)))).answered == 0


def test_no_answer_is_taken_once_the_playhead_has_shown_the_right_one(asking):
    service, shown = asking
    service.ask(m.StepBy(shown.run))
    assert put(service, (b"a", 3)).code == "not_found"


def test_a_presentation_that_is_not_renewed_is_withdrawn_and_its_answers_wait(asking):
    service, shown = asking
    for _ in range(3):
        service.ask(m.Present("teacher", shown, lease_seconds=5))
        assert {event.presented for event in service.play_for(4) if hasattr(event, "runs")} == {1}
    put(service, (b"a", 3))
    assert service.play_for(2)[-1].presented == 2
    assert service.ask(m.GetPresentation("teacher")) == m.Presented(Presentation())
    assert put(service, (b"b", 3)).code == "not_found"
    assert service.ask(m.Present("teacher", shown, lease_seconds=5)).answered == 1


def test_wrong_answers_are_refused_whole(asking, monkeypatch):
    service, _ = asking
    monkeypatch.setattr(m, "MAX_VOTERS", 1)
    assert put(service, (b"a", 3), question=8).code == "not_found"
    assert put(service, (b"a", 3), (b"a", 10**6)).code == "bad_input"
    assert put(service, (b"a", 3), (b"b", 3)).code == "limit"
    assert service.ask(m.GetPresentation("teacher")).answered == 0


def test_a_viewer_can_neither_present_nor_find_a_maze_that_has_not_been_run(asking):
    service, shown = asking
    service.ask(m.Present("other", Presentation(maze=load_maze("lure").id)))
    assert service.ask(m.GetPresentation(), role="view") == m.Presented(None)
    for request in (m.Present("student", shown), m.GetViewToken()):
        assert service.ask(request, role="view").code == "forbidden"
