"""The dependable least squares: `fit` and `diagnose`.

To see how `fit` works, start with least_squares.py, which chooses between two routes.

    problem.py       checks the arguments
    fast.py          the route for large, well-conditioned data: Cholesky on XᵀX
    accurate.py      the route for everything else, built from the next four files
    columns.py       scales the columns, and factors them by QR
    refinement.py    corrects a solution until its last digit is right
    doubled.py       the arithmetic with 32 digits that those corrections need
    dependence.py    finds the rank, and how redundant columns are made from the others

The statistics of a fit are computed on first use.

    inference.py     noise, intervals, leverage and Cook's distance, and when they are undefined
    significance.py  the F test of two nested fits
    inverse_root.py  the square root of (XᵀX)⁻¹ that they come from
    kept_rows.py     keeps X until then, and notices if it has changed

new_examples.py reads what `predict` is given, and rounded_sums.py finds rounded totals.
The rest report the results: result.py, report.py, diagnosis.py, wording.py and display.py.
"""

from .diagnosis import Diagnosis, diagnose
from .inference import UndefinedError
from .least_squares import RankWarning, fit
from .result import Fit

__all__ = ["Diagnosis", "Fit", "RankWarning", "UndefinedError", "diagnose", "fit"]
