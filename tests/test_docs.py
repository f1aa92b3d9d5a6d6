"""The examples in the README, the docs and the docstrings."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from commands import GRIDBFS, ROOT

import gridbfs
from gridbfs import gallery, rules

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        f"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


def pages_with(language):
    return [pytest.param(page, id=page.name) for page in PAGES if blocks(page, language)]


@pytest.fixture
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def passes(source, name, names):
    test = doctest.DocTestParser().get_doctest(source, names, name, name, 0)
    return doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_examples(page, beside_the_examples):
    assert passes("\n".join(blocks(page, "pycon")), page.name, {})


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a Unix shell")
@pytest.mark.parametrize("page", pages_with("console"))
def test_shell_examples(page, beside_the_examples):
    """A command must succeed, unless the next one shows its status with `echo $?`."""
    status = 0
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        command, expected = example.split("\n", 1)
        if command == "echo $?":
            assert f"{status}\n" == expected
            status = 0
            continue
        assert status == 0, f"the command before {command!r}"
        command = command.replace("-- python ", f"-- {shlex.quote(sys.executable)} ")
        command = re.sub(r"(^|\| )gridbfs", lambda m: m[1] + shlex.join(GRIDBFS), command)
        shell = ["bash", "-o", "pipefail", "-c", command]
        done = subprocess.run(shell, capture_output=True, text=True)
        assert doctest.OutputChecker().check_output(expected, done.stdout, doctest.ELLIPSIS), done
        status = done.returncode
    assert status == 0, "the last command"


def test_docstring_examples():
    modules = gridbfs, rules, gallery
    public = {name: getattr(module, name) for module in modules for name in module.__all__}
    members = [
        each
        for value in public.values()
        if isinstance(value, type)
        for each in vars(value).values()
    ]
    texts = {each.__doc__ or "" for each in (*modules, *public.values(), *members)}
    examples = [text for text in texts if ">>> " in text]
    assert len(examples) >= 18
    assert all(passes(text, "a docstring", dict(public)) for text in examples)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target in re.findall(r'(?:\]\(|src=")([^)"]+)', page.read_text("utf-8")):
        name, _, anchor = target.partition("#")
        linked = page.parent / name if name else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
