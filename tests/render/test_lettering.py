import unicodedata
import warnings

import numpy as np
import pytest
from commands import cli

from gridbfs import TwoCoins, save
from gridbfs._render.lettering import lacking, mask_of
from gridbfs.rules import Cell, Look, Rules

WESTERN = "".join(filter(str.isalpha, map(chr, range(0xC0, 0x100))))
OTHERS = "ĀăĄćČďĐēėęěğĢħīįİķĺļľŁłńňőŒœŕřśşŠșţťūůűųŵŷźżžơưếệở"


def ink(text):
    return np.asarray(mask_of(text, 42)) > 127


def test_every_accented_letter_has_a_look_of_its_own():
    letters = set(WESTERN + OTHERS + "aeiouAEIOU한") - {"Ð"}  # which looks like Đ
    assert lacking("".join(letters)) == ["한"]
    assert len({ink(letter).tobytes() for letter in letters}) == len(letters)


def test_an_accent_leaves_its_letter_whole():
    for accented, plain, side in [("é", "e", -1), ("É", "E", -1), ("ç", "c", 1)]:
        assert ink(accented)[ink(plain)].all()
        added, rows = np.nonzero(ink(accented) & ~ink(plain))[0], np.nonzero(ink(plain))[0]
        assert side * (added.mean() - rows.mean()) > np.ptp(rows) / 2
    assert not ink("ï")[ink("i")].all()  # but for the dot
    assert (ink("café") == ink(unicodedata.normalize("NFD", "café"))).all()


@pytest.mark.parametrize("kind", ["png", "gif"])
def test_letters_that_the_font_lacks_are_named_once(tmp_path, kind):
    path = tmp_path / f"a.{kind}"
    with pytest.warns(UserWarning, match="the font lacks 동 전, so") as caught:
        save(TwoCoins("oo"), path, "café 동전 동전")
    assert [warning.filename for warning in caught] == [__file__] and path.exists()
    result = cli("show", "coins", "--out", path, "--title", "동전", stdin="oo")
    assert (result.status, result.out) == (0, "Solved in 1 move\n")
    assert result.err.startswith("gridbfs: the font lacks 동 전") and result.err.count("\n") == 1


def test_a_label_on_a_piece_is_warned_of_too(tmp_path):
    class King(Rules):
        looks = {"king": Look("disc", label="♔")}

        def fields(self):
            return {"king": Cell((0, 0))}

        def step(self, state, move):
            return None

        def won(self, state):
            return True

    with pytest.warns(UserWarning, match="lacks ♔"):
        save(King([".."]), tmp_path / "a.png")


def test_no_warning_of_what_is_drawn(tmp_path):
    with warnings.catch_warnings(action="error"):
        save(TwoCoins("oo"), tmp_path / "a.png", "café")
        save(TwoCoins("oo"), tmp_path / "a.svg", "동전")
