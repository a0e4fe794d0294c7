"""Keeps Python warm: runs a program once for each byte on standard input.

Arguments: the program and its input file. Each run gets new globals and new standard streams, and
whatever it changed in an imported module is put back. A fork for each run would be tidier, but
costs more than most programs do.
"""

from __future__ import annotations

import ast
import builtins
import gc
import importlib
import os
import sys
import threading
import traceback
from types import CodeType, ModuleType

END_OF_RUN = b"\0gridfuzz-end\0"
# Modules whose state is no deeper than their own attributes. Any other needs a new process.
STATELESS = {
    *("__future__", "array", "bisect", "collections", "copy", "dataclasses", "enum", "functools"),
    *("heapq", "io", "itertools", "math", "operator", "os", "pathlib", "pprint", "queue", "re"),
    *("string", "sys", "threading", "time", "typing"),
}
# The frames below the program's own, which count against the recursion limit.
HOST_FRAMES = 4


def imported_by(tree: ast.AST) -> set[str]:
    names = {"sys"}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names.update(alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names.add((node.module or "").partition(".")[0])
        elif isinstance(node, ast.Name) and node.id == "__import__":
            names.add(node.id)
    return names


def run(code: CodeType) -> int:
    """Runs the program as the interpreter would, and gives its exit status."""
    streams = [open(fd, mode, closefd=False) for fd, mode in enumerate("rww")]  # noqa: SIM115
    for name, stream in zip(("stdin", "stdout", "stderr"), streams):
        vars(sys)[name] = vars(sys)[f"__{name}__"] = stream
    program = sys.modules["__main__"] = ModuleType("__main__")
    program.__file__ = code.co_filename
    status = 0
    try:
        exec(code, vars(program))  # noqa: S102
    except SystemExit as ending:
        status = ending.code if isinstance(ending.code, int) else int(ending.code is not None)
    except BaseException:  # noqa: BLE001
        traceback.print_exc()
        status = 1
    while threading.active_count() > 1:
        threading.enumerate()[-1].join()
    for stream in (sys.stdout, *streams[1:]):
        if not getattr(stream, "closed", False):
            stream.flush()
    vars(program).clear()
    return status


def main(source: str, input_file: str) -> None:
    with open(source, "rb") as file:
        tree = ast.parse(file.read(), source)
    names = imported_by(tree)
    if not names <= STATELESS:
        return
    code = compile(tree, source, "exec", dont_inherit=True)
    sys.argv = [source]
    modules = [builtins, *map(importlib.import_module, names)]
    pristine = [(vars(module), vars(module).copy()) for module in modules]
    commands, stdout, stderr = map(os.dup, range(3))
    recursion_limit = sys.getrecursionlimit() + HOST_FRAMES
    gc.freeze()

    status = 0
    while os.write(stdout, END_OF_RUN + bytes([status % 256])) and os.read(commands, 1):
        # The last run may have closed any of the three, as `open(0)` does.
        os.dup2(commands, 0)
        os.dup2(stdout, 1)
        os.dup2(stderr, 2)
        with open(input_file, "rb", buffering=0) as test_input:
            os.dup2(test_input.fileno(), 0)
        sys.setrecursionlimit(recursion_limit)
        status = run(code)
        for attributes, original in pristine:
            attributes.update(original)
            if len(attributes) > len(original):
                for added in attributes.keys() - original.keys():
                    del attributes[added]
        # A file object that lingered would close a descriptor in the middle of the next run.
        gc.collect()


if __name__ == "__main__":
    host = sys.modules[__name__]  # It must outlive its place in `sys.modules`.
    main(*sys.argv[1:])
