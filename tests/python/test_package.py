"""The package as a whole: its command, and the examples of its docs."""

import doctest
import re
import signal
import subprocess

import minlink
from conftest import COMMAND, PROJECT, command


def test_the_command_is_native_and_can_start_itself(tmp_path):
    assert not COMMAND.read_bytes().startswith(b"#!")
    assert command("--version") == f"minlink {minlink.__version__}\n"
    stress = [COMMAND, "stress", "--seed", "1", "--", COMMAND, "flaw", "run", "memo-dfs"]
    ran = subprocess.run(stress, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (ran.returncode, ran.stdout[:2]) == (1, "WA")


def test_an_interrupt_leaves_no_file_of_the_commands(tmp_path):
    solve = subprocess.Popen([COMMAND, "solve", "-o", "out.gz"], cwd=tmp_path, stdin=subprocess.PIPE)
    with solve:
        # More than the pipe and the reader hold, so the output is open by the time that it is written.
        solve.stdin.write(b"2 1\nXX\n" + b"1 1 2 1\n" * 500_000)
        assert any(tmp_path.iterdir())
        solve.terminate()
        assert solve.wait() == -signal.SIGTERM
    assert not any(tmp_path.iterdir())


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (PROJECT / page).read_text(), re.DOTALL)


def test_the_examples_of_the_pages_run(monkeypatch):
    monkeypatch.chdir(PROJECT)
    text = "\n".join(blocks("README.md", "pycon") + blocks("docs/python.md", "pycon"))
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "the pages", None, None))
    assert results.attempted > 0 and results.failed == 0


def test_the_examples_of_the_docstrings_run(monkeypatch):
    monkeypatch.chdir(PROJECT)
    documented = {"minlink": minlink, **{name: getattr(minlink, name) for name in minlink.__all__}}
    runner = doctest.DocTestRunner()
    for name, item in documented.items():
        runner.run(doctest.DocTestParser().get_doctest(item.__doc__, dict(documented), name, None, None))
    assert runner.tries > 0 and runner.failures == 0
