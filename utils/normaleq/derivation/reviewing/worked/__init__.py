"""Judge lines whose matrices are written out: a worked example, or the 2 × 2 route to a slope.

`grids` reads a matrix, and `values` keeps what each letter comes to. `claims` compares two sides.
`example` takes the lines in turn.
"""
