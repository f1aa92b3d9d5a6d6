"""Bytes give the text that was saved, however short it is or however little it is like prose."""

import pytest
from commands import cli
from hypothesis import given
from hypothesis import strategies as st

from gridbfs import WallBreak
from gridbfs._board.files import decode

WITH_A_MARK = ["utf-8-sig", "utf-16", "utf-32"]


@given(st.text("01.#SGo \r\n-DLRU\xa0\u200b\uff10예제é", max_size=30))
def test_unicode_is_never_guessed_wrong(text):
    for encoding in ["utf-8", *WITH_A_MARK]:
        assert decode(text.encode(encoding)) == text
    assert decode(f"\ufeff{text}".encode("utf-16-be")) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("미로\n2 2\n.#\n..", "cp949"),
        ("\uff10\u3000\uff11\n\uff10\u3000\uff10", "cp949"),
        ("Größe \u2013 1\n2 2\n.#\n..", "cp1252"),
        ("0\xa01\n0\xa00\n", "cp1252"),
        ("예제 입력 1\n2 2\n01\n00", "utf-16-le"),
        ("迷路、その一\n2 2\n01\n00", "shift_jis"),
        *[("2 2\r\n.#\r\n..", f"utf-{bits}-{end}") for bits in (16, 32) for end in ("le", "be")],
    ],
)
def test_files_with_no_mark(text, encoding):
    assert WallBreak(text.encode(encoding)) == WallBreak("01\n00")


@pytest.mark.parametrize(
    ("output", "status"),
    [
        *[("3\r\n".encode(encoding), 0) for encoding in WITH_A_MARK],
        (b"3", 0),
        (b"3\0", 1),
        (b"3\xa0", 1),
        (b"\xff\xfe3", 1),
        ("\uff13".encode(), 1),
    ],
)
def test_the_checker_reads_text_and_no_more(output, status, tmp_path):
    (tmp_path / "in").write_text("2 2\n01\n00\n")
    assert cli("check", 2206, tmp_path / "in", "-", stdin=output).status == status
