import ctypes
import tracemalloc

import numpy as np
import pytest
from scipy import sparse

from gridbfs import BoardError, MarbleEscape, WallBreak

MASK = np.random.default_rng(1).random((5, 67)) < 0.4
PUZZLE = WallBreak(["".join("01"[cell] for cell in row) for row in MASK.tolist()])


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("code", "?bBhHiIqQefdgFDGO")
def test_every_type_order_and_stride(code, order):
    array = (MASK * (256 if code in "hHiIqQ" else 1)).astype(np.dtype(code).newbyteorder(order))
    roomy = np.repeat(np.repeat(array, 2, 0), 3, 1)
    for view in (array, np.asfortranarray(array), roomy[::2, ::3], array[::-1].copy()[::-1]):
        assert WallBreak(view) == WallBreak(list(view)) == PUZZLE
        if code in "?bBhHiIqQefd":
            assert WallBreak(memoryview(view)) == PUZZLE


def test_odd_numbers():
    assert str(WallBreak(np.array([[-0.0, np.nan, 1e-320, np.inf, 0]]))) == "1 5\n01110\n"


def test_ctypes():
    assert WallBreak((ctypes.c_short * 2 * 2)((0, 256), (0, 0))) == WallBreak("01\n00")


def test_arrays_of_letters():
    for array in (np.array(["R.", "BO"]), np.array([["R", "."], ["B", "O"]], dtype="S1")):
        assert MarbleEscape(array) == MarbleEscape("R.\nBO")


def test_the_array_is_copied():
    array = np.zeros((2, 2))
    puzzle = WallBreak(array)
    array[:] = 1
    assert puzzle == WallBreak("00\n00")


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (np.zeros(4), "2-D"),
        (np.zeros((2, 2, 2)), "2-D"),
        (np.float64(1), "2-D"),
        (np.zeros((0, 3)), "empty"),
        (np.broadcast_to(0, (10**6, 10**6)), "too large"),
        (np.broadcast_to("0", (10**6, 10**6)), "too large"),
        (np.zeros((2, 2), "datetime64[D]"), "unknown cell"),
    ],
)
def test_bad_arrays(array, cause):
    with pytest.raises(BoardError, match=cause):
        WallBreak(array)


def test_results_wrap_without_a_copy(backend):
    puzzle = WallBreak(np.zeros((2, 3)), start=np.array([0, 1]), breaks=np.int64(0))
    field = puzzle.distances(np.array([[0, 1]]), backend)
    array = np.asarray(field)
    assert (array.dtype, array.tolist()) == (np.int32, [[1, 0, 1], [2, 1, 2]])
    array[0, 0] = 9
    assert field[0, 0] == 9
    assert np.asarray(puzzle.solve().path_array).tolist() == [[0, 1], [1, 1], [1, 2]]


@pytest.mark.parametrize("kind", ["array", "matrix"])
@pytest.mark.parametrize("form", ["bsr", "coo", "csc", "csr", "dia", "dok", "lil"])
def test_sparse_matrices(form, kind):
    assert WallBreak(getattr(sparse, f"{form}_{kind}")(MASK * 2.5)) == PUZZLE


def test_stored_zeros_are_floor():
    matrix = sparse.coo_array(([0, 1, -1, 5], ([0, 0, 0, 1], [0, 1, 1, 0])), shape=(2, 2))
    assert WallBreak(matrix) == WallBreak("00\n10")
    assert matrix.nnz == 4


def test_a_sparse_matrix_is_never_made_dense():
    matrix = sparse.coo_array(([1.0], ([0], [1])), shape=(4000, 4000))
    tracemalloc.start()
    try:
        puzzle = WallBreak(matrix, breaks=0)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 4000 * 4000 / 2 and puzzle.play("R").outcome == "lost"


def test_bad_sparse_matrices():
    with pytest.raises(BoardError, match="too large"):
        WallBreak(sparse.coo_array((10**6, 10**6)))
    with pytest.raises(BoardError, match="not csr_array"):
        MarbleEscape(sparse.csr_array(MASK))


@pytest.mark.parametrize("floor", [0, ".", "0"])
def test_a_masked_entry_is_a_wall(floor):
    for dtype in (None, object):
        array = np.ma.array(np.full(MASK.shape, floor, dtype), mask=MASK)
        assert WallBreak(array) == WallBreak(list(array)) == PUZZLE
        assert WallBreak([list(row) for row in array]) == PUZZLE


def test_masks_add_to_what_is_there():
    assert WallBreak(np.ma.array(MASK)) == WallBreak(str(np.ma.masked_equal(MASK * 1, 1))) == PUZZLE
    assert WallBreak(np.ma.array([[0, 1, 0]], mask=[[0, 0, 1]])) == WallBreak("011")
    assert MarbleEscape(np.ma.array([list("R.O")], mask=[[0, 1, 0]])) == MarbleEscape("R#O")


def test_sources_that_may_be_a_mistake():
    puzzle, mask = WallBreak(["000", "010", "000"]), np.zeros((3, 3), bool)
    mask[0, 2] = mask[2, 1] = True
    with pytest.warns(UserWarning, match="numpy.argwhere"):
        puzzle.distances(np.where(mask))
    with pytest.raises(BoardError, match="one cell"):
        puzzle.distances((0, 2))
    with pytest.raises(BoardError, match="nonzero is a wall"):
        WallBreak([[0, 7]], goal=(0, 1))


@pytest.mark.filterwarnings("error")
def test_a_list_of_two_sources_is_no_mistake():
    assert WallBreak(["000"]).distances([(0, 0), (0, 2)]).tolist() == [[0, 1, 0]]
