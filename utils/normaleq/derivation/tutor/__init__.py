"""The rules that the course teaches, run forwards: the way from one line to another.

The prover decides what is true. Nothing here is trusted, and it only says how to get there.

    forms.py      a line as it is written, and when two lines are written alike
    writing.py    SymPy → form → text
    algebra.py, sums.py, calculus.py, equations.py   what each rule does to a form
    sayings.py    each rule's name, nudge and statement
    rules.py      the table that joins the two, with each rule's effort
    givens.py     the rules that a problem's givens add
    ways.py       the search
    pieces.py     the part of a line that a step changes
"""
