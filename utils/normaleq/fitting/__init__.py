"""The dependable least squares: `fit` and `diagnose`.

To see how `fit` works, start with least_squares.py, which chooses between two routes.

    problem.py       checks the arguments
    fast.py          the route for large, well-conditioned data: Cholesky on XᵀX
    accurate.py      the route for everything else, built from the next four files
    columns.py       scales the columns, and factors them by QR
    refinement.py    corrects a solution until its last digit is right
    doubled.py       the arithmetic with 32 digits that those corrections need
    dependence.py    finds the rank, and how redundant columns are made from the others

The rest report the results: result.py, diagnosis.py, wording.py and display.py.
"""

from .diagnosis import Diagnosis, diagnose
from .least_squares import RankWarning, fit
from .result import Fit

__all__ = ["Diagnosis", "Fit", "RankWarning", "diagnose", "fit"]
