"""The verdict, the length and the counts, in whatever English words a program gives them.

The word for a length may also be in one of a few other languages.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise, takewhile

from mazetrace.homework.judge.output.lines import CELL_MARK, NUMBER_MARK, Line
from mazetrace.homework.judge.output.printed_path import PrintedPath
from mazetrace.homework.judge.output.sections import names_a_search, names_several_searches

_LONGEST_LINE = 400  # Without its cells.
_TIMES_OF_A_DEBUG_LINE = 3
_MOST_WORDS_BESIDE_A_COUNT = 6

PATH_WORDS = r"\b(?:path|route|solution|trail|way)\b"
_NOT_WANTED = (
    r"\b(?:time|ms|sec|seconds?|milliseconds|max|maximum|peak|largest|memory|rows?|columns?|width"
    r"|height|remaining|left|skipped|duplicates?|repeats?|stale|walls?|seed|waiting|still|limit"
    r"|average|maze (?:size|length)|manhattan|heuristic|estimated?|unvisited|linear|euclidean)\b"
)
_OPEN_LIST = r"\b(?:open|queue|stack|heap|frontier|fringe|list)\b"
# The first that is found in a phrase gives its meaning.
_MEANINGS = {
    "length": r"\b(?:length|len|moves|distance|dist|depth(?!.?(?:first|limited))|long|hops"
    r"|longitud|longueur|comprimento|lunghezza|\w*länge|długość|длина)\b",
    "cost": r"\bcosts?\b",
    "retrieved": r"\b(?:retriev|pop|dequeu|poll|remov|extract|pulled"
    r"|(?:taken?|took) (?:out|off|from))",
    "created": r"\b(?:creat|generat|added|adds|push|enqueu|queued|insert|discover|allocat|offered"
    r"|made|built|put)",
    "expanded": r"\bexpan[ds]",
    "visited": r"\b(?:visit|explor|examin|process|searched|checked|closed|seen"
    r"|considered|inspected|looked)",
}
_COUNTS = ("retrieved", "created", "expanded", "visited")
# A count is sure only if its label has one of these verbs, and no word that is not listed here.
_VERB_OF_A_COUNT = re.compile(r"(?:retriev|creat|expan[ds]|generat|pop|push|enqueu|dequeu)\w*")
_BESIDE_THE_VERB = re.compile(
    r"(?:node|cell|path|state|square|total|number|count)s?|num|no|of|the|in|it|we|was|were|search"
)
_THOUSANDS = re.compile(r"(?<![\d,(\[])\d{1,3}(?:,\d{3})+(?![\d)\]]|,\d)")
_NUMBER = re.compile(r"((?<![\w.*])-?\d{1,18}(?:\.\d+)?)(?![\w%])")
# Nobody's typing ends a prompt's line, so the answer follows it there. Its numbers are choices.
_PROMPT = re.compile(r"\b(?:enter|choose|select|press)\b[^:?>]*[:?>]")
_LIMIT_OF_A_TRY = re.compile(r"(\bno (?:path|route|solution)) (?:with)?in \d+ \w+")
_CLAUSE_BREAK = re.compile(r"[,;|()!\t]|\.(?:\s|$)| - |\b(?:and|after|with|using|while|but)\b")

_SUBJECT = (
    r"(?:solved|solvable|success(?:ful(?:ly)?)?|succeed(?:ed)?|found|reach(?:ed|able)|exists?"
    r"|result|status|verdict|outcome|solution|path|route)"
)
_ALONE = r"^\W*(?:(?:maze|answer|case)[\W\d]+)?"
_BARE_ANSWER = re.compile(rf"{_ALONE}(?:(?P<yes>true|yes)|false|no)\W*$")
_GOAL = r"(?:path|route|solution|way|exit|goal|escape|luck|success)"
# Surest first. In each pair, the first pattern says no and the second yes.
_VERDICTS = [
    (
        rf"\b{_SUBJECT}[\"']?\s*[:=?]+\s*(?:false|no|none|null|nil|n/a)\b"
        r"|\b(?:solved|success|found)[\"']?\s*[:=?]+\s*0\s*(?:$|[a-z,;])"
        rf"|\bfail(?:ed|ure)?[\"']?\s*[:=?]+\s*(?:true|yes)\b|{_ALONE}(?:false|no)\W*$",
        rf"\b{_SUBJECT}[\"']?\s*[:=?]+\s*(?:true|yes)\b"
        rf"|\bfail(?:ed|ure)?[\"']?\s*[:=?]+\s*(?:false|no)\b|{_ALONE}(?:true|yes)\W*$",
    ),
    (
        rf"\bno (?:\w+ )?{_GOAL}s?\b|\b(?:un|in)(?:solv|reach|success)"
        r"|\bfail(?:ed|ure|s)?\b|\bimpossible"
        r"|(?:\bnot|n't|\bcannot|\bnever|\bunable to|\bwithout)(?: \w+){0,2} "
        r"(?:find|found|solv|reach|succe|exist|escap|possible|get out|make it|get to)"
        rf"|\bnopath\b|\bnothing found|\bg[ai]ve up|\b(?:trapped|stuck)\b"
        rf"|(?:\bnot|n't)(?: \w+){{0,2}} (?:a|any) (?:\w+ )?{_GOAL}",
        r"\bsuccess|\bsucceeded\b|\bsolved\b|\bsolvable\b|\bescaped\b",
    ),
    (
        r"\bexhausted\b",
        rf"\bfound\b|\breached\b|\bmade it\b|\bgot out\b|\b{_GOAL} exists\b|\bthere is a {_GOAL}",
    ),
]
# Other words, such as "stuck" or "Solved maze:", are also said on the way or as a heading.
_PLAIN_VERDICT = re.compile(
    "|".join(_VERDICTS[0])
    + r"|^\W*(?:\w+\W+)?(?:success|succeeded|fail(?:ed|ure)?)[.!\s]*(?:$|[,;:]\s*\w)"
    rf"|\bno (?:\w+ )?{_GOAL}s?\b(?! (?:from here|this way|yet))|\b(?:un|in)(?:solv|reach|success)"
    rf"|\b{_GOAL}(?: \w+){{0,3}} (?:found|reached|exists?)\b|\b(?:found|reached) \w+ {_GOAL}"
    r"|(?:not|n't|unable to|failed to)(?: \w+){0,2} (?:solv|(?:find|reach)(?: \w+){0,2} "
    rf"{_GOAL})"
)
# "Loaded successfully" and "file not found" are no verdicts.
_OF_SETTING_UP = re.compile(
    r"\b(?:load|read|open(?:ed|ing)?\b|pars|file|usage|argument|initiali|generated? (?:the )?maze"
    r"|sav(?:e|ed|ing)\b|writ|start|entrance|command)"
)
# A call of Windows' "pause" or "cls" gives "sh: 1: pause: not found" elsewhere.
_FROM_THE_SHELL = re.compile(r"(?:^|/)(?:ba|da|z)?sh: ")
_OF_THE_RESULT = re.compile(rf"{PATH_WORDS}|solv|reach|escap|success\b|failure")
_OF_NOTHING = re.compile(r"\b(?:0|none|null|inf\w*)\b|-1\b|\[\s*\]|:\s*$")
_NOTHING = re.compile(r"\W*(?:(?:path|route|solution)\W*)?(?:none|null|\[\s*\])\W*")


@dataclass(frozen=True)
class Summary:
    """What a program says of its search as a whole. A part that it left out is None or empty."""

    solved: bool | None = None
    length: int | None = None
    cost: float | None = None
    # By "retrieved", "created", "expanded", and "visited", which can mean either of the first two.
    counts: Mapping[str, int] = field(default_factory=dict)
    path: PrintedPath | None = None
    # The parts whose words may mean something else, as "steps" may, or that were given twice.
    vague: frozenset[str] = frozenset()
    is_retried: bool = False  # Whether it reports no path, and later a path.

    @property
    def is_empty(self) -> bool:
        return self == Summary()


def read_summary(lines: Sequence[Line]) -> Summary:
    """The summary without its path. Where a thing is said twice, the later stands."""
    forms = Counter(line.form for line in lines)
    rare: list[Line] = []
    for line in (line for line in lines if line.tokens):
        is_under_label = bool(rare and rare[-1].words) and rare[-1].number == line.number - 1
        if forms[line.form] < _TIMES_OF_A_DEBUG_LINE or (is_under_label and _is_a_value(line)):
            rare.append(line)
    texts = [text for text in map(_without_cells, rare) if len(text) < _LONGEST_LINE]
    texts = [_LIMIT_OF_A_TRY.sub(r"\1 yet", text) for text in texts]
    texts = [_PROMPT.sub(lambda prompt: _NUMBER.sub("", prompt[0]), text) for text in texts]
    figures: dict[str, float] = {}
    vague, twice = set[str](), False
    for before, text in pairwise(["", *texts]):
        for label, value in _in_columns(before, text) or _in_clauses(text):
            name = _meaning(label)
            if name in _COUNTS and (not _is_a_sure_count(label) or _is_of_other_things(text)):
                if name in figures and name not in vague:
                    continue
                vague.add(name)
            is_about_the_path = re.search(
                rf"{PATH_WORDS}|\b(?:length|shortest)\b", f"{before} {text}"
            )
            if figures.get(name, value) != value or (name == "length" and not is_about_the_path):
                vague.add(name)
            twice |= name == "length" and figures.get(name, value) != value
            if name == "cost" and not re.search(PATH_WORDS, text):
                vague.add(name)
            figures[name] = value
    # A number of steps, or a number alone on the last line, may be the path's length.
    last = next((line for line in reversed(lines) if line.tokens), None)
    alone = last.numbers[:1] if last in rare and last and _is_a_value(last) and not figures else []
    if "length" not in figures and (unnamed := [figures["steps"]] if "steps" in figures else alone):
        figures["length"] = float(unnamed[0])
        vague.add("length")
    counts_its_steps = "retrieved" in figures.keys() - vague
    if figures.pop("steps", None) is None and counts_its_steps and not alone and not twice:
        vague.discard("length")  # With the search's own steps counted, "moves" are the path's.
    length, cost = figures.pop("length", None), figures.pop("cost", None)
    if length is not None and not length.is_integer():
        length, cost = None, cost or length
    solved, words = _verdict([*texts, *_verdicts_in_tables(texts)])
    if words and not _PLAIN_VERDICT.search(words):
        vague.add("solved")
    if is_retried := solved is False and _is_taken_back(words, texts):
        solved = True
        vague.add("solved")
    if solved is None and (length == -1 or (lines and _NOTHING.fullmatch(lines[-1].prose))):
        solved = False
    # A program that finds no path may leave all its figures at 0 or -1.
    counts = {name: int(n) for name, n in figures.items() if n > 0 or solved is not False}
    given = {
        "solved",
        *counts,
        *(name for name, value in [("length", length), ("cost", cost)] if value is not None),
    }
    return Summary(
        solved,
        None if length is None else int(length),
        cost,
        counts,
        None,
        frozenset(vague & given),
        is_retried,
    )


def _is_a_sure_count(label: str) -> bool:
    """ "Nodes created" is sure. "Calls made" and "walls created" may count anything."""
    words = [word for word in re.findall(r"[a-z*]+", label) if not names_a_search(word)]
    others = [word for word in words if not _BESIDE_THE_VERB.fullmatch(word)]
    return len(others) == 1 and _VERB_OF_A_COUNT.fullmatch(others[0]) is not None


def _is_of_other_things(text: str) -> bool:
    """Whether a line has many words in clauses that give neither a figure nor a verdict."""
    others = [
        clause
        for clause in _CLAUSE_BREAK.split(text)
        if not _NUMBER.search(clause) and _verdict([clause])[0] is None
    ]
    return len(re.findall(r"[a-z]+", " ".join(others))) > _MOST_WORDS_BESIDE_A_COUNT


def _is_a_value(line: Line) -> bool:
    return line.tokens == (NUMBER_MARK,)


def _without_cells(line: Line) -> str:
    prose = line.prose
    for thousands in _THOUSANDS.findall(line.text) if len(line.cells) < 4 else ():
        if thousands.count(",") == 1:  # It was taken for a cell.
            prose = prose.replace(CELL_MARK, thousands, 1)
    prose = _THOUSANDS.sub(lambda match: match[0].replace(",", ""), prose)
    prose = re.sub(rf"{CELL_MARK}[\W]*(?={CELL_MARK})", "", prose).replace(CELL_MARK, ";")
    return re.sub(r"\(([^\d()]{0,40})\)", r" \1 ", prose)


def _verdicts_in_tables(texts: Sequence[str]) -> Iterator[str]:
    """Each yes or no that stands under a heading, rewritten as `heading: no`."""
    for above, row in pairwise(texts):
        answers = re.findall(r"\b(?:yes|no|true|false)\b", row)
        heading = re.search(r"\b(?:solved|success|succeeded|found)\b", above)
        is_a_row = _NUMBER.search(row) and not _NUMBER.search(above) and not _meaning(row)
        if heading and len(answers) == 1 and is_a_row:
            yield f"{heading[0]}: {answers[0]}"


def says_no_path(text: str) -> bool:
    return _verdict(text.lower().splitlines())[0] is False


def _verdict(texts: Sequence[str]) -> tuple[bool | None, str]:
    """Whether the texts say that there is a path, and the one that says so."""
    texts = [text for text in texts if not _FROM_THE_SHELL.search(text)]
    texts = [
        text for text in texts if not _OF_SETTING_UP.search(text) or _OF_THE_RESULT.search(text)
    ]
    # A program that says both a bare yes and a bare no may have taken the file for two mazes.
    bare = {text: bool(found["yes"]) for text in texts if (found := _BARE_ANSWER.match(text))}
    if len(set(bare.values())) > 1:
        texts = [text for text in texts if text not in bare]
    for no, yes in _VERDICTS:
        for text in reversed(texts):
            if re.search(no, text) or re.search(yes, text):
                return not re.search(no, text), text
    return None, ""


def _is_taken_back(denial: str, texts: Sequence[str]) -> bool:
    """Whether a later line plainly reports a path, as after a second try with a higher limit."""
    if denial not in texts or names_several_searches("\n".join(texts)):
        return False
    later = takewhile(lambda text: text != denial, reversed(texts))
    return any(
        _verdict([text])[0] and _PLAIN_VERDICT.search(text) and not _OF_NOTHING.search(text)
        for text in later
    )


def _in_columns(before: str, text: str) -> list[tuple[str, float]]:
    """Numbers that stand in a row after all their names, on the same line or the next."""
    first, *rest = _NUMBER.split(text)
    numbers, gaps = rest[0::2], rest[1:-1:2]
    is_own_heading = len(numbers) > 1 and bool(_meaning(first))
    heading = (
        first if is_own_heading else "" if _meaning(text) or _NUMBER.search(before) else before
    )
    if any(re.search(r"[a-z]", gap) for gap in gaps):
        return []
    phrases = [heading] if len(numbers) == 1 else re.split(r"[/|,\t]|\s{2,}|\band\b", heading)
    if len(numbers) > 1 and len(list(filter(_meaning, phrases))) != len(numbers):
        phrases = heading.split()
    labels = list(filter(_meaning, phrases))
    are_paired = len(labels) == len(numbers)
    return list(zip(labels, map(float, numbers), strict=True)) if are_paired else []


def _in_clauses(text: str) -> Iterator[tuple[str, float]]:
    for clause in _CLAUSE_BREAK.split(text):
        parts = _NUMBER.split(clause)
        phrases, numbers = parts[0::2], parts[1::2]
        if any(not phrase.strip() for phrase in phrases[1:-1]):
            continue  # Two numbers together are a cell.
        names_lead = bool(_meaning(phrases[0]))
        for place, number in enumerate(numbers):
            before, after = phrases[place], phrases[place + 1]
            is_last = place == len(numbers) - 1
            if before.rstrip(" \"'").endswith((":", "=")) and _is_about_something(before):
                label = before
            elif len(numbers) == 1:
                label = f"{before} {after}"
            elif names_lead and (_meaning(before) or not is_last):
                label = before
            else:
                label = after
            if _meaning(label):
                yield label, float(number)


def _is_about_something(phrase: str) -> bool:
    return bool(_meaning(phrase) or re.search(_NOT_WANTED, phrase))


@lru_cache(maxsize=1_024)
def _meaning(phrase: str) -> str:
    if re.search(_NOT_WANTED, phrase):
        return ""
    name = next((name for name, words in _MEANINGS.items() if re.search(words, phrase)), "")
    of_path = re.search(PATH_WORDS, phrase)
    if name == "length" and not of_path and re.search(rf"{_OPEN_LIST} (?:length|len)", phrase):
        return ""
    is_a_size = re.search(r"\b(?:steps|cells|nodes|squares|size)\b", phrase)
    if of_path and is_a_size and (not name or re.search(r"\b(?:last|final)\b", phrase)):
        return "length"
    return name or ("steps" if re.search(r"\b(?:steps|actions)\b", phrase) else "")
