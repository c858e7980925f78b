import io

import pytest

from bayesbook.comparison import progress


@pytest.mark.parametrize("terminal", [True, False])
def test_work_shows_on_a_terminal_only(monkeypatch, terminal):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr("sys.stderr", stream)
    monkeypatch.setenv("TERM", "xterm")
    with progress.working("Fitting", 2) as advance:
        advance(1)
    assert ("Fitting" in stream.getvalue()) == terminal
