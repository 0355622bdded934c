"""Judge lines whose matrices are written out: a worked example, or the 2 × 2 route to a slope."""

import re
from dataclasses import dataclass, field, replace
from itertools import product

from sympy import Matrix

from ..errors import DerivationError
from ..judge.verdicts import decide
from ..parse.lines import Line
from ..prove.prover import is_equal
from ..refute.search import Counterexample
from ..terms.facts import Facts
from ..terms.names import Name
from ..terms.statements import alike
from ..words.layout import refutation
from .assumptions import letters_in
from .conventions import among
from .grids import GRID, is_a_grid, is_one_grid, reader_for, with_grids
from .passages import Passage
from .prose import SPECIAL_DATA, UNUSUAL, condition_on, says
from .report import Finding, ReviewedLine, set_out, weakest
from .rounding import beyond, carried_error, is_rounded, last_places
from .values import DATA, Key, Reading, Values, as_meant

ARITHMETIC = re.compile(r"(?:^|=)(?:[-+*/^\s\d.(){}·×−]|\\(?:[dt]?frac|cdot|times))+=[-\s]*[\d\\]")
A_SYSTEM = re.compile(  # XᵀXθ, or […][a; b]
    r"(?P<square>.*[^\s_^]\s*)(?P<unknown>\[[^\[\]]*;[^\[\]]*\]|(?<!\\hat)(?<!\\hat )"
    r"(?:\\hat\s*)?(?:\\theta|\\beta|[θβwx])\u0302?(?:\^\*)?)"
)
KINDEST = ["proved", "tested", "assumed", "refuted"]
TAKEN = "Its entries are taken as given."
A_COMMA = "A comma in an entry may be a decimal point, or part thousands. Write 4500 or 4.5."
UNCHECKED = "One step is taken as given, and the rest is right."


def with_worked_examples(
    lines: list[ReviewedLine], steps: list[Passage], text: str
) -> list[ReviewedLine]:
    """A verdict that a line already has is kept, unless it says nothing."""
    if not any(
        GRID.search(step.system or step.text) or ARITHMETIC.search(step.text) for step in steps
    ):
        return lines
    example = Example(Values(reader_for([step.system or step.text for step in steps])), text)
    found = {id(step): example.judge(step) for step in steps}
    return [better(line, found[id(line.passage)]) for line in lines]


def better(old: ReviewedLine, new: ReviewedLine | None) -> ReviewedLine:
    if not new or (old.status in ("proved", "refuted") and not old.finding.clash):
        return old
    if new.status == "unread":
        return new if "\\begin" in old.message and "\\begin" not in new.message else old
    if new.status != "assumed" or new.message:
        return new
    if old.finding.clash:
        return replace(new, finding=Finding("assumed", "It fits the matrices that are set out."))
    return old


@dataclass
class Example:
    values: Values
    text: str
    olds: list[Reading] = field(default_factory=list)  # the last side, in each way that it is read
    last: str = ""  # that side, as it was typed
    key: Key | None = None  # the side that began the chain
    awaited: Key | None = None  # The line before gave a formula for it, or a system.
    prose: int = 0  # characters of it since the data were set out, or were last borne out

    def judge(self, passage: Passage) -> ReviewedLine | None:
        """None for a line that is no part of an example."""
        self.values.notice(passage.before)
        self.prose += len(passage.before)
        try:
            line = self.values.base.line(with_grids(passage.system or passage.text))
        except DerivationError:
            self.olds, self.key = [], None
            return None
        spans = [line.head.span, *line.sides] if line.head else line.sides
        sides = [line.text[slice(*span)].strip() for span in spans]
        is_written = bool(GRID.search(passage.text)) or (line.continues and is_a_grid(self.last))
        is_first, awaited, self.awaited = not line.continues, self.awaited, None
        if sides and is_first:
            self.begin(line, sides.pop(0))
        is_due = self.key in self.values.formulas.keys() - self.values.stated.keys()
        is_due &= self.key == awaited or wears_a_hat(self.key)
        findings = [
            self.link(passage, side, is_first and not k, is_due) for k, side in enumerate(sides)
        ]
        if passage.system or not findings:
            return None
        finding = together(findings)
        is_numeric = all(map(is_a_number, self.olds))
        is_judged = finding.status != "unread" and not finding.is_no_claim
        is_judged &= finding.status != "assumed" or bool(finding.message)
        if not (is_written or (is_numeric and is_judged)):
            has_data = any(reading.uses & DATA for reading in self.olds)
            return ReviewedLine(passage, set_out(""), None) if has_data else None
        return ReviewedLine(passage, finding, self.values.tree(line.text))

    def begin(self, line: Line, side: str) -> None:
        self.key, self.last = line.subject or "".join(side.split()), side
        self.olds = self.values.readings(side)
        if line.subject and among(line.subject, "θβwx") and not line.subject.subscript:
            self.olds = [*filter(is_a_number, self.olds)] or self.least_squares() or self.olds

    def least_squares(self) -> list[Reading]:
        """What an estimate should be, where no line gives its formula."""
        known = {*map(str, self.values.stated)}
        pairs = ((X, y) for X, y in product("XA", "yYb") if {X, y} <= known)
        return [one for X, y in pairs for one in self.values.readings(f"({X}'{X})^-1 {X}'{y}")]

    def link(self, passage: Passage, typed: str, is_first: bool, is_due: bool) -> Finding:
        olds, before, self.last = self.olds, self.last, typed
        is_data = is_first and self.key in DATA and is_one_grid(typed) and not self.is_sought()
        is_restated = is_first and (isinstance(self.key, Name) or self.key in self.values.stated)
        self.olds = self.values.readings(typed)
        try:
            new = self.olds[0] if self.olds else self.values.reading(typed, False)
            is_ours = not is_data and any(map(self.is_spelt_out, (before, typed)))
            pairs = [pair for pair in product(olds, self.olds) if is_ours and is_a_claim(*pair)]
            fresh = [pair for pair in pairs if not pair[0].uses & self.values.stale]
            pairs = [pair for pair in pairs if pair in fresh or not fresh]
            may_be_new = is_restated and not is_due
            findings = [self.equality(passage, *pair, before, may_be_new) for pair in pairs]
        except DerivationError as error:
            if is_first and self.key and isinstance(self.key, Name) and is_a_grid(typed):
                self.values.forget(self.key)
            has_comma = "\\begin" in typed and re.search(r"\d\{?,\}?\d", typed)
            return Finding("unread", A_COMMA if has_comma else error.problem)
        self.keep(before, typed, is_first, is_data)
        finding = min(findings, key=lambda one: KINDEST.index(one.status), default=None)
        if finding and finding.status == "tested":  # The author may go on with all the digits.
            self.olds = [*self.olds, *olds][:3]
        is_named = is_first and (isinstance(self.key, Name) or is_one_grid(before))
        is_named &= bool(self.values.base.names_in(typed)) or (
            is_a_value(typed) and not self.is_sought()
        )
        if finding or is_named or is_one_grid(typed):
            return finding or set_out(TAKEN * is_a_grid(typed))
        holds = any(is_equal(old.expr, new.expr) for old in olds)
        return set_out("") if holds else Finding("assumed", UNCHECKED)

    def is_sought(self) -> bool:
        """As a statistician's b is, or the A = XᵀX of a system."""
        return self.key in self.values.formulas

    def is_spelt_out(self, typed: str) -> bool:
        """In entries or in numbers, and so no general algebra."""
        return is_a_grid(typed) or not self.values.base.names_in(typed)

    def keep(self, before: str, typed: str, is_first: bool, is_data: bool) -> None:
        values, key = self.values, self.key
        if is_first and (system := A_SYSTEM.fullmatch(before)) and self.is_solvable(system):
            self.awaited = Name.of(system["unknown"]) or "".join(system["unknown"].split())
            values.define(self.awaited, f"({system['square']})^-1 ({typed})")
        elif not key or (isinstance(key, Name) and key in values.base.names_in(typed)):
            values.forget(key or "")  # θ = θ − α∇J
        elif isinstance(key, str) and key != "I" and not values.base.names_in(key):
            return
        elif is_one_grid(typed) and (turned := re.fullmatch(r"([XA])(?:'|ᵀ|\^\W*T\W*)", str(key))):
            is_new = Name(turned[1]) not in values.stated
            values.state(*(Name(turned[1]), f"({typed})'") if is_new else (key, typed), is_new)
        elif self.is_spelt_out(typed) and (is_data or key not in DATA or self.is_sought()):
            values.state(key, typed, is_data)
            self.prose *= not is_data
        elif is_first and (isinstance(key, Name) or is_one_grid(key)):
            values.define(key, typed)
            self.awaited = key

    def is_solvable(self, system: re.Match[str]) -> bool:
        shapes = (reading.expr.shape for reading in self.values.readings(system["square"]))
        is_unknown = bool(self.values.base.names_in(system["unknown"]))
        return is_unknown and any(rows == cols != 1 for rows, cols in shapes)

    def equality(
        self, passage: Passage, old: Reading, new: Reading, before: str, may_be_new: bool
    ) -> Finding:
        is_turned = old.expr.shape == new.expr.shape[::-1] != new.expr.shape
        value = as_meant(new.expr, new.text) if is_turned else new.expr
        if may_be_new and old.expr.shape != value.shape:
            return set_out(TAKEN)
        claim, is_numeric = alike(old.expr, value), is_a_number(old)
        verdict = decide(claim, Facts([], claim))
        if not (found := verdict.counterexample):
            self.prose *= not old.uses & DATA
            return Finding("proved" if is_numeric else verdict.status)  # The arithmetic is exact.
        gap, places = found.left - found.right, last_places(found.right, new.text)
        if is_numeric and is_rounded(found.left, found.right, places):
            return Finding("tested", "It is right to the places that are shown.")
        if is_numeric and may_be_new:
            return set_out(TAKEN) if is_one_grid(new.text) else Finding("assumed", UNCHECKED)
        carried = carried_error(old, gap) if is_numeric else None
        is_inexact = any(isinstance(key, Name) for key in old.uses & self.values.rounded)
        is_inexact |= bool(re.search(r"≈|approx" if is_numeric else r"\.\d\d", passage.source))
        is_decimal = int("." in new.text or "." in old.text)
        wrong = gap if carried is None else beyond(gap, places * is_decimal + 2 * carried)
        if is_inexact or wrong.is_zero_matrix or (is_numeric and carried is None):
            return Finding("assumed", f"{amiss(gap)} The numbers may be rounded.")
        if UNUSUAL.search(f"{passage.source} {passage.after[:2]}") or UNUSUAL.search(old.text):
            return Finding("assumed", f"{amiss(gap)} Its units or its digits may be misread.")
        if self.may_mean_more(passage, old, new, found) or is_a_value(before, new.text):
            return Finding("assumed", f"{amiss(gap)} The text may mean something else by it.")
        return Finding("refuted", amiss(wrong), refutation(found, "the side before", "this side"))

    def may_mean_more(
        self, passage: Passage, old: Reading, new: Reading, found: Counterexample
    ) -> bool:
        """Other data, a special case, or an equation to be solved."""
        had, uses = letters_in(old.expr), old.uses | new.uses
        is_far_off = uses and self.prose > 200 and all(found.left - found.right)
        is_special = condition_on(passage) or (had and says(SPECIAL_DATA, self.text))
        is_a_wish = new.text in map(self.values.stated.get, DATA) or Name.of(new.text) in DATA
        is_asked = is_a_wish or had != letters_in(new.expr) or found.right.is_zero_matrix
        return bool(uses & self.values.stale or is_far_off or is_special or is_asked)


def together(findings: list[Finding]) -> Finding:
    """The rest is called right only if there is a rest, and it is."""
    rest = [one.status for one in findings if not (one.is_no_claim or one.message == UNCHECKED)]
    if rest and "assumed" not in rest:
        return weakest(findings)
    return weakest(
        [one._replace(message="") if one.message == UNCHECKED else one for one in findings]
    )


def is_a_value(*sides: str) -> bool:
    """There is nothing to work out. Between two, = may join the stages of a row reduction."""
    return all(
        re.fullmatch(r"[\s(\[]*-?[\d./]+(?:[,;] *-?[\d./]+)*[\s)\]]*", side) for side in sides
    )


def wears_a_hat(key: Key | None) -> bool:
    return isinstance(key, Name) and key.accent in ("hat", "star")


def is_a_claim(old: Reading, new: Reading) -> bool:
    """Where one side has letters and the other numbers, the line only says what those are."""
    had, has = letters_in(old.expr), letters_in(new.expr)
    return has <= had and is_a_number(old) == is_a_number(new)


def is_a_number(side: Reading) -> bool:
    """Or a matrix of them. The n of SSE/(n − 2) is a letter."""
    return not side.expr.free_symbols


def amiss(gap: Matrix) -> str:
    places = sorted(gap.todok())
    if len(places) == len(gap) or len(places) > 3:
        return "This is not equal to the side before."
    named = (f"row {i + 1}" + f", column {j + 1}" * (gap.cols > 1) for i, j in places)
    return f"This differs from the side before in {' and in '.join(named)}."
