"""Stepping through a lesson's scenes, and adding the present one to a lesson."""

from dataclasses import dataclass
from pathlib import Path

from mazetrace.errors import BadInput
from mazetrace.gui.model.activity import Notice
from mazetrace.gui.model.document import Loaded
from mazetrace.gui.model.evented import Evented
from mazetrace.gui.model.lesson_file import (
    Scene,
    add_scene,
    read_lesson,
    shipped_lessons,
    with_maze,
)
from mazetrace.gui.model.workbench import Workbench
from mazetrace.specs.look import Look
from mazetrace.wording import printable

_LARGEST_TOML_NUMBER = 2**63 - 1


@dataclass(init=False, eq=False)
class LessonPlayer(Evented):
    path: Path | None = None
    scenes: tuple[Scene, ...] = ()
    place: int = 0

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench

    @property
    def scene(self) -> Scene | None:
        return self.scenes[self.place] if self.scenes else None

    def open(self, path: Path) -> None:
        scenes = read_lesson(path).scene
        for number, scene in enumerate(scenes, 1):
            try:
                self._bench.check_offered(scene.specs())
            except BadInput as error:
                raise BadInput(f"{printable(path.name)}: scene {number}: {error}") from None
        self.path, self.place, self.scenes = path, 0, scenes
        if path not in shipped_lessons().values():
            self._bench.preferences.remember(path)
        self.go_to(0)

    def close(self) -> None:
        self.path, self.place, self.scenes = None, 0, ()

    def go_to(self, place: int) -> None:
        self.place, scene = place, self.scenes[place]
        title = scene.sample or scene.title or f"scene {place + 1}"
        self._bench.document.load(
            "Opening", lambda *_: Loaded(scene.read_maze(), title), lambda: self._set_up(scene)
        )

    def add_present_scene(self, path: Path, title: str, note: str) -> None:
        bench = self._bench
        is_other_work = (
            bench.student.search or bench.mice.racers or bench.explorer or bench.pane.frame.figures
        )
        if bench.maze is None or is_other_work:
            raise BadInput(
                "a scene holds our own searches, and no program, walk, mouse or making of a maze"
            )
        specs, look, camera = [pane.spec for pane in bench.panes], bench.look, bench.camera
        seed = next((spec.seed for spec in specs if spec.seed is not None), None)
        scene = Scene(
            title=title,
            note=note,
            searches=tuple(spec.full_name for spec in specs),
            order=bench.options.order,
            ties=bench.options.ties,
            marking=bench.options.marking,
            diagonals=bench.options.diagonals,
            seed=seed if (seed or 0) <= _LARGEST_TOML_NUMBER else str(seed),
            step=bench.playback.position if bench.playback else None,
            labels=look.labels,
            heat=look.heat,
            tree=look.tree,
            axes=look.axes,
            inspector=bench.preferences.inspector,
            inspected=bench.inspected,
            pseudocode=bench.preferences.pseudocode,
            predict=bench.quiz.is_on,
            zoom=camera.zoom,
            centre=camera.centre if camera.zoom else (0, 0),
        )
        add_scene(path, with_maze(scene, bench.maze))
        scenes = read_lesson(path).scene
        self.path, self.scenes, self.place = path, scenes, len(scenes) - 1
        bench.document.mark_saved(bench.document.title)
        bench.preferences.remember(path)
        bench.activity.notice = Notice(f"Saved scene {len(scenes):,} of {printable(path.name)}.")

    def _set_up(self, scene: Scene) -> None:
        bench = self._bench
        bench.use_specs(scene.specs())
        bench.look = Look(scene.labels, scene.heat, scene.tree, scene.axes)
        bench.preferences.inspector, bench.inspected = scene.inspector, scene.inspected
        bench.preferences.pseudocode = scene.pseudocode
        bench.camera.zoom, bench.camera.centre = scene.zoom, scene.centre
        if bench.quiz.is_on != scene.predict:
            bench.quiz.toggle()
        if scene.step is not None or scene.predict:
            bench.seek(scene.step or 0)
