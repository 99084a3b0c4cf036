"""An editor runs a program in its project's folder, so its data may lie above its sources."""

import re
import shutil
from pathlib import Path

from mazetrace.homework.grading.later_copies import SOURCE_ENDINGS

_SOURCE_ENDING = re.compile(rf"\.(?:{SOURCE_ENDINGS})")
# No part of such a name is "..", and it is not a full path, so it stays within the submission.
_QUOTED_NAME = re.compile(rb"""["'](?:\./)?((?:[\w-]{1,60}/){0,5}\w[\w -]{0,60}\.\w{1,8})["']""")


def bring_data_files(folder: Path, top: Path) -> list[str]:
    """Copy into `folder` the files above it that its sources name. Returns the feedback's note."""
    above = [each for each in folder.parents if each.is_relative_to(top)]
    files = filter(Path.is_file, folder.rglob("*")) if above else ()
    texts = (file.read_bytes() for file in files if _SOURCE_ENDING.fullmatch(file.suffix))
    brought = []
    for name in sorted({found.decode() for text in texts for found in _QUOTED_NAME.findall(text)}):
        original = next((each / name for each in above if (each / name).is_file()), None)
        first_part = folder / Path(name).parts[0]
        is_free = not (folder / name).exists() and not first_part.is_file()
        if original and is_free and (folder / name).resolve().is_relative_to(top.resolve()):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(original, folder / name)
            brought.append(name)
    return [f"These files were copied to where it ran: {', '.join(brought)}"] if brought else []
