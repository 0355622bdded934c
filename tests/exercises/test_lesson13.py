import numpy as np
import pytest
import statsmodels.api as sm
from scipy.optimize import brentq

from verdicts import assert_right, assert_wrong


def f_with(denominator):
    def f(small, large, y):
        less, more = sm.OLS(y, small).fit(), sm.OLS(y, large).fit()
        return (less.ssr - more.ssr) / denominator(less, more, less.df_resid - more.df_resid)

    return f


def ridge_less_plain(slope):
    """The difference of the two mean squared misses, from the estimates' own weights."""
    u = np.arange(8) - 3.5
    misses = [(w @ u * slope - slope) ** 2 + 36 * w @ w for w in (u / (u @ u + 20), u / (u @ u))]
    return misses[0] - misses[1]


NO_SUM = "= -m log(sigma) - r'r / (2 sigma^2)\n"
RIGHT = [
    ("regression_to_the_mean", 70 + 0.6 * (0.6 * (50 - 70))),
    ("likeliest_noise", f"{NO_SUM}dl/dsigma = -m/sigma + r'r/sigma^3"),
    ("likeliest_noise", f"{NO_SUM}dℓ/dσ = (r'r - m sigma^2) / sigma^3"),
    ("when_ridge_loses", brentq(ridge_less_plain, 1, 9)),
    ("when_ridge_loses", 2.11),
    (
        "left_out_feature",
        "= (X'X)^-1 X'(X theta + gamma z + r)\n= theta + gamma (X'X)^-1 X'z\n= theta + gamma a",
    ),
    ("f_statistic", lambda a, b, y: sm.OLS(y, b).fit().compare_f_test(sm.OLS(y, a).fit())[0]),
    ("reading_a_p_value", "a, c and d"),
]
WRONG = [
    ("regression_to_the_mean", 70 - 0.6 * 20, "first prediction"),
    ("regression_to_the_mean", 50, "a fit of its own"),
    ("likeliest_noise", f"{NO_SUM}dl/dsigma = -m/sigma - r'r/sigma^3", "true derivative"),
    ("when_ridge_loses", 4.46, "root"),
    ("when_ridge_loses", 2.87, "variance of its own"),
    ("left_out_feature", "= theta + gamma a", "step"),
    ("f_statistic", f_with(lambda less, more, q: more.scale), "how many were added"),
    ("f_statistic", f_with(lambda less, more, q: q * less.scale), "from the larger fit"),
    ("f_statistic", f_with(lambda less, more, q: q * more.ssr / more.nobs), "not by m"),
    ("f_statistic", f_with(lambda less, more, q: q * more.ssr), "denominator is s²"),
    ("f_statistic", f_with(lambda less, more, q: -q * more.scale), "never negative"),
    ("reading_a_p_value", "cd", "supposes"),
]


@pytest.mark.parametrize(("name", "answer"), RIGHT)
def test_right_answers(name, answer):
    assert_right(name, answer)


@pytest.mark.parametrize(("name", "answer", "words"), WRONG)
def test_usual_mistakes(name, answer, words):
    assert_wrong(name, answer, words)
