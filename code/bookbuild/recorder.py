"""Note which of the project's files, and which modules, a page uses while it runs.

IPython runs a copy of this file as the page's kernel starts. Watching the
imports and reads as they happen misses nothing that is loaded lazily.
"""


def _start_recording() -> None:
    import json
    import os
    import sys
    from pathlib import Path

    from IPython.core.getipython import get_ipython

    root = Path(os.environ["BOOKBUILD_ROOT"])
    folders = (str(root / "code") + os.sep, str(root / "data") + os.sep)
    opened: set[str] = set()

    def note(event: str, arguments: tuple) -> None:
        if event == "open" and str(arguments[0]).startswith(folders):
            opened.add(str(arguments[0]))

    def save() -> None:
        # Cached modules are imported without their source being opened.
        modules = (getattr(m, "__dict__", {}) for m in list(sys.modules.values()))
        used = opened | {str(module.get("__file__")) for module in modules}
        names = [
            Path(name).relative_to(root).as_posix()
            for name in used
            if name.startswith(folders) and "__pycache__" not in name
        ]
        tops = {name.partition(".")[0] for name in list(sys.modules)}
        record = json.dumps({"files": names, "modules": list(tops)})
        Path(os.environ["BOOKBUILD_RECORD"]).write_text(record, "utf-8")

    sys.addaudithook(note)
    if shell := get_ipython():
        shell.events.register("post_execute", save)


_start_recording()
