"""Each lab as a Matplotlib picture, for readers without a kernel.

A lab hands over the state that its JavaScript gets, and the numbers that it has already worked out.
What to draw, and where, is copied from js/. Each picture has a module: fit.py, cost.py,
singular.py, projection.py and plane.py (with plane_words.py). They are made from these parts:

    data.py      a lab's points, with their best fit and their frame
    scatter.py   points, curves and residuals
    bowls.py     contours of the cost
    space.py     vectors in three dimensions
    box.py       a box with three labelled axes
    matrices.py  X, y, XᵀX and Xᵀy, written out
    marks.py     the lines, areas, spots and labels that all of those are drawn with
    phrases.py   what is said about a fit to points
    captions.py  the legend and the message, and how numbers are written
"""
