"""What every puzzle shares, and the one interface that the tools are written against.

Start with `interface.py`. A puzzle class supplies it through the hooks of `puzzle.Puzzle`, and a
tool gets it from `kind_of`, `recipe_of` and `model_of` there.
"""
