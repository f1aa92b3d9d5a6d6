import json
import sys

import boards
import oracles
import pytest
from commands import ROOT, cli, is_one_line_error, on_a_terminal, python

import gridbfs

WALLS = ROOT / "examples" / "walls.txt"
MAP = "type octile\nheight 2\nwidth 3\nmap\n@..\n.T@\n"


def test_published_cases(backend, read_cases):
    published = read_cases("published.jsonl")
    assert len(published) == 196
    for case in published:
        status, out, err = cli("judge", case["problem"], "--backend", backend, stdin=case["input"])
        expected = case["expected"].split()
        assert (status, err, out.split()[0], len(out.split())) == (
            0,
            "",
            expected[0],
            len(expected),
        )
        if expected[1:]:
            moves, game = out.split()[1], oracles.marbles(case["input"].split()[2:])
            assert (len(moves), oracles.play(game, moves)) == (len(expected[1]), "solved")


@pytest.mark.parametrize(
    ("problem", "board", "output"),
    [
        (2206, "1 1\n0\n", "1\n"),
        (2206, "1 4\n0110\n", "-1\n"),
        (14442, "1 4 2\n0110\n", "4\n"),
        (2206, "1 2000\n" + "0" * 2000, "2000\n"),
        (16197, "1 2\noo\n", "1\n"),
        (13459, "3 5\n#####\n#ORB#\n#####\n", "0\n"),
        (15644, "3 5\n#####\n#ORB#\n#####\n", "-1\n"),
        (15644, "3 5\n#####\n#ROB#\n#####\n", "1\nR\n"),
    ],
)
def test_judge(problem, board, output):
    assert cli("judge", problem, stdin=board) == (0, output, "")


def test_solve_for_people():
    assert cli("solve", "walls", "--breaks", 2, WALLS) == (0, "8 moves: DDDDDRRR\n", "")
    assert cli("solve", "walls", WALLS, "--max-moves", 3) == (1, "no solution within 3 moves\n", "")
    assert (
        cli("solve", "walls", "--start", "1,0", "--goal", "0,2", stdin=MAP).out == "3 moves: RUR\n"
    )


@pytest.mark.parametrize("workers", [1, 2])
def test_several_boards_and_files(tmp_path, workers):
    many = tmp_path / "many.txt"
    many.write_text("Sample 1\n1 1\n0\n\nSample 2\n1 4\n0110\n1 4 2\n0110\nstart 0 3\ngoal 0 0\n")
    status, out, _ = cli("solve", "walls", many, "-", "--json", "--workers", workers, stdin="00")
    assert status == 1
    assert [tuple(json.loads(line).items()) for line in out.splitlines()] == [
        (("length", length), ("moves", moves))
        for length, moves in [(0, ""), (None, None), (3, "LLL"), (1, "R")]
    ]
    assert f"{many}, board 3: 3 moves: LLL\n" in cli("solve", "walls", many).out


@pytest.mark.parametrize(
    ("bad", "cause"), [("1 2\n0x\n", "line 4, column 2"), ("1 2\n01\n", "the default goal")]
)
def test_a_bad_board_is_named_after_the_answers_before_it(bad, cause):
    result = cli("solve", "walls", stdin=f"1 2\n00\n{bad}1 2\n00\n")
    assert result.out == "board 1: 1 move: R\n"
    assert is_one_line_error(result) and result.err.startswith(f"gridbfs: board 2: {cause}")


@pytest.mark.parametrize(
    ("words", "stdin", "cause"),
    [
        ("", "", "COMMAND"),
        ("dance", "", "invalid choice"),
        ("solve chess", "", "invalid choice"),
        ("solve coins --breaks 2", "oo", "--breaks does not apply to coins"),
        ("solve walls --start 1", "00", "ROW,COL"),
        ("solve walls --workers 0", "00", "1 or more"),
        ("solve walls --max-memory lots", "00", "500M"),
        ("solve walls no-such-file", "", "no-such-file: No such file"),
        ("solve walls", "", "empty"),
        ("solve walls", MAP, "--start ROW,COL"),
        ("judge 1000", "", "invalid choice"),
        ("judge 13460", "RRBO", "exactly 1 'R'"),
        ("judge 15653", "RO", "exactly 1 'B'"),
        ("judge 2206", "1 1 3\n0", "one break"),
        ("judge 2206", "1 1\n0\n1 1\n0", "second board"),
        ("analyze walls", "00", "invalid choice"),
    ],
)
def test_bad_input_and_usage(words, stdin, cause):
    result = cli(*words.split(), stdin=stdin)
    assert is_one_line_error(result) and cause in result.err and not result.out


def test_a_search_limit_exits_3():
    result = cli("solve", "marbles", "--max-memory", "0.1k", stdin="RRBO")
    assert is_one_line_error(result, 3) and "standard input: the search needs more" in result.err


def test_compare(monkeypatch):
    status, out, _ = cli("compare", "walls", WALLS)
    assert (status, out.count("14  "), "agree" in out) == (0, 2, True)
    monkeypatch.setattr("gridbfs._backends.python.walls.solve", lambda *_: None)
    assert cli("compare", "walls", WALLS).status == 1


def test_analyze():
    assert json.loads(cli("analyze", "marbles", "--json", stdin="RB\n.O").out) == {
        **gridbfs.MarbleEscape("RB\n.O").analyze()._asdict(),
        "hardest": str(hardest := gridbfs.MarbleEscape("RB\n.O").hardest()),
        "hardest_length": hardest.solve().length,
        "win_chance": gridbfs.win_chance(gridbfs.MarbleEscape("RB\n.O")),
    }
    assert "Hardest placement: none wins" in cli("analyze", "coins", stdin="####\n#oo#\n####").out
    assert "Hardest" not in cli("analyze", "marbles", stdin="RRO").out


def test_version_and_help():
    assert cli("--version") == (0, f"gridbfs {gridbfs.__version__}\n", "")
    for command in gridbfs._cli.COMMANDS:
        assert cli(command, "--help").out.startswith(f"usage: gridbfs {command}")
    for words in (["--help"], ["solve", "--help"], ["judge", "--help"]):
        assert all(part in cli(*words).out for part in ("o coin", "S start", "O hole"))


@pytest.mark.slow
def test_judge_imports_nothing_heavy():
    code = "import sys, gridbfs._cli as c; c.main(sys.argv[1:]); print(*sys.modules)"
    loaded = set(python(code, "judge", 2206, WALLS).out.split())
    heavy = {"numpy", "tqdm", "json", "dataclasses", "inspect", "concurrent", "gridbfs._board.text"}
    heavy |= {"charset_normalizer", "random"}
    code = "import sys, argparse; argparse.ArgumentParser(); print(*sys.modules)"
    heavy -= set(python(code).out.split())  # on Python 3.14, argparse needs some of them
    assert "gridbfs._backends.native.walls" in loaded and not heavy & loaded


@pytest.mark.slow
def test_with_no_extension():
    code = "import sys; sys.modules['gridbfs._backends.native'] = None; import gridbfs._cli as c;"
    code += "sys.exit(c.main(sys.argv[1:]))"
    assert python(code, "judge", 2206, WALLS) == (0, "15\n", "")
    result = python(code, "judge", 2206, WALLS, "--backend", "native")
    assert is_one_line_error(result) and "install a C compiler" in result.err


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_bar_shows_on_a_terminal_only(tmp_path):
    path = tmp_path / "boards.txt"
    path.write_text(boards.text(boards.serpentine(101, 101), 10) * 8)
    code = (
        "import sys, gridbfs._cli as c, gridbfs._cli.progress as p; p._DELAY = p._REFRESH = 0.01;"
    )
    code += "sys.exit(c.main(sys.argv[1:]))"
    words = ["solve", "walls", path, "--backend", "python"]
    assert "/8 [" in on_a_terminal([sys.executable, "-c", code, *words])
    assert python(code, *words).err == ""
