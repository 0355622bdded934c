"""The costs of other books. An answer that follows one of them is told which."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Convention(NamedTuple):
    times_J: Callable[[int], int]  # given m. Its gradient is the same multiple of ∇J.
    cost: str
    gradient: str


RSS = Convention(
    lambda m: 2 * m,
    "That is the sum of the squares, which statistics calls the RSS. J divides it by 2m.",
    "That uses the gradient of the RSS, the plain sum of squares. J is the RSS over 2m.",
)
HALF_RSS = Convention(
    lambda m: m,
    "That is half the RSS, the cost in CS229. The 1/m is missing: J is half the mean square.",
    "The factor 1/m is lost. That suits half the RSS, but 1/m is part of J, and stays in ∇J.",
)
MSE = Convention(
    lambda m: 2,
    "That is the mean squared error, the MSE. J is half of it.",
    "That uses the gradient of the mean squared error, the MSE. J is half of that.",
)


def other_values(value: Callable[[int], Any], m: int, *, is_gradient: bool) -> list[Any]:
    """Mistakes for a Value. `value(k)` is the answer if the cost is k times J."""
    return [(value(times(m)), words[is_gradient]) for times, *words in (RSS, HALF_RSS, MSE)]


def other_functions(
    function: Callable[..., Any], rows: Callable[..., int], *, is_gradient: bool
) -> list[Any]:
    """Mistakes for a Function. `function(k, *case)` is the result, and `rows(*case)` is m."""

    def following(times: Callable[[int], int]) -> Callable[..., Any]:
        return lambda *case: function(times(rows(*case)), *case)

    return [(following(times), words[is_gradient]) for times, *words in (RSS, HALF_RSS, MSE)]


def rows_of_first(X: Any, *_: Any) -> int:
    return len(X)
