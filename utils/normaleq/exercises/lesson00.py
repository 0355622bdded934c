"""Start here."""

from .feedback import Exercise
from .kinds import Value

EXERCISES: dict[str, Exercise] = {
    "first_prediction": Value(
        30 + 0.12 * 1500,
        "That is all a line does: a starting amount, plus so much for each square foot.",
        [
            (180, "That is what the area adds. The line starts from 30, so add that too."),
            (210_000, "That is the price in dollars. Give it in thousands."),
        ],
    ),
}
