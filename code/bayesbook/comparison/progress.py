"""Show on a terminal that work is going on. Elsewhere, stay silent."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial


@contextmanager
def working(task: str, steps: int | None = None) -> Iterator[Callable[[int], object]]:
    """Show the task, its running time and a bar, which fills if `steps` are counted.

    The context gives a function to call with the number of steps just done.
    """
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    columns = task, BarColumn(), TimeElapsedColumn()
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        yield partial(bar.advance, bar.add_task(task, total=steps))
