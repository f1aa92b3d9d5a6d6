"""The forms that a board takes as text, a module for each. `_board/text.py` chooses."""
