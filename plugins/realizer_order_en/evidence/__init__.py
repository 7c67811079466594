"""Shaw and Hatzivassiloglou 1999, "Ordering Among Premodifiers".

Only training imports SciPy.
"""
