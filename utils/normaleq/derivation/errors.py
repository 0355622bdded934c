"""The errors that checked algebra raises."""

import unicodedata


class DerivationError(ValueError):
    """A step is wrong, its shapes do not fit, or it cannot be checked."""

    def __init__(self, problem: str, detail: str = "", step: str = "") -> None:
        self.problem, self.detail, self.step = problem, detail, step

    def __str__(self) -> str:
        return f"{self.step}: " * bool(self.step) + f"{self.problem}\n{self.detail}".rstrip()

    def with_advice(self, advice: str) -> "DerivationError":
        return DerivationError(f"{self.problem} {advice}".rstrip(), self.detail, self.step)

    def _render_traceback_(self) -> list[str]:
        # IPython shows these lines instead of the frames, which are ours and not the learner's.
        return f"DerivationError: {self}".splitlines()


class ShapeError(DerivationError):
    """The shapes do not fit."""


class AsideError(DerivationError):
    """A line is true, but does not carry on from the one before."""


class SlipError(DerivationError):
    """A typed line cannot be read. The message points to the place."""

    def __init__(self, problem: str, line: str, start: int, end: int) -> None:
        self.line, self.start, self.end = line, start, end
        indent = len(line) - len(line.lstrip())
        pointer = " " * width(line[indent:start]) + "^" * max(width(line[start:end]), 1)
        super().__init__(problem, f"    {line.strip().expandtabs(1)}\n    {pointer}")


class MisfitError(SlipError, ShapeError):
    """A typed line is understood, and its shapes do not fit."""


class AmbiguityError(SlipError):
    """Paper leaves it open how a line is to be read."""


class UnknownLetterError(SlipError):
    """A letter that the notation does not declare. On the left of "=", it may name the chain."""


def width(text: str) -> int:
    return sum(not unicodedata.combining(character) for character in text)
