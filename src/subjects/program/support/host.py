"""Starts a Python program, redirects the files that it opens, and reports what it dies of.

`once ROLE PROGRAM ARGUMENT...` runs it as the interpreter would. If the role is `tool`, its files
are left alone, and if it is `function`, our harness calls it. `warm ROLE PROGRAM` runs it once for
each order, as process/host.rs describes. Each such run gets new globals and new standard streams,
and whatever it changed in an imported module is put back. A fork for each run would be tidier, but
costs more than most programs do.

Modules that only some runs need are imported late, since every new process would pay for them.
"""

from __future__ import annotations

import _thread
import builtins
import io
import os
import sys
from types import CodeType, MethodType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from threading import ExceptHookArgs
    from typing import Any

    from gridfuzz_function import Function

END_OF_RUN = b"\0gridfuzz-end\0"
# Modules whose state is no deeper than their own attributes, and `random` and `decimal`, which are
# reset. Any other needs a new process.
STATELESS = {
    *("decimal", "fractions"),
    *("__future__", "array", "bisect", "collections", "copy", "dataclasses", "enum", "functools"),
    *("heapq", "io", "itertools", "math", "operator", "os", "pathlib", "pprint", "queue", "re"),
    *("random", "string", "sys", "threading", "time", "typing"),
    *("abc", "builtins", "cmath", "datetime", "json", "numbers", "statistics", "struct", "types"),
}
# The frames below the program's own, which count against the recursion limit.
HOST_FRAMES = 4
THREAD_FRAMES = 3
# Printing a traceback of endless recursion would take longer than the time limit.
MOST_FRAMES = 1000
FOLDER = os.getcwd()
STDIN_FILE = os.path.join(FOLDER, "gridfuzz.stdin")
real_open = builtins.open
source_file = sys.argv[3]


def report(line: str) -> None:
    """Writes to a file, where nothing that the program prints can be mistaken for a report."""
    with real_open(os.path.join(FOLDER, "gridfuzz.report"), "a", encoding="utf-8") as file:
        file.write(line + "\n")


def report_death(error: BaseException) -> None:
    if isinstance(error, ModuleNotFoundError):
        report(f"missing {error.name}")
    elif isinstance(error, RecursionError):
        report("stack-overflow")
    elif isinstance(error, AssertionError):
        report("assertion")
    else:
        report("memory-limit" if isinstance(error, MemoryError) else "crash")
    frames = []
    trace = error.__traceback__
    while trace:
        frames.append(trace)
        trace = trace.tb_next
    frames = frames[-MOST_FRAMES:]
    sources = [frame.tb_frame.f_code.co_filename for frame in frames]
    first = sources.index(source_file) if source_file in sources else 0
    trace = frames[first] if frames else None
    sys.__excepthook__(type(error), error.with_traceback(trace), trace)


def on_thread_death(death: ExceptHookArgs) -> None:
    if death.exc_value is not None and not isinstance(death.exc_value, SystemExit):
        report_death(death.exc_value)


def watch_threads() -> None:
    """CPython's `threading` takes its hook from `_thread` once a program imports it."""
    if "_excepthook" in vars(_thread) and "threading" not in sys.modules:
        vars(_thread)["_excepthook"] = on_thread_death
    else:
        import threading

        threading.excepthook = on_thread_death


def redirect_files(source: str) -> None:
    """A file that is read becomes the test input, and one that is written a scratch file."""
    libraries = (sys.prefix, sys.base_prefix, os.environ.get("PYTHONUSERBASE", sys.prefix))
    folders = (*(os.path.join(path, "lib") for path in libraries), "/dev/", "/proc/", "/sys/")
    untouched = tuple(map(str.lower, folders))
    # A traceback reads these and the source for their lines.
    ours = ("../host.py", "gridfuzz_function.py")

    def line_in_program() -> int:
        frame: Any = sys._getframe()
        while frame and frame.f_code.co_filename != source:
            frame = frame.f_back
        return int(frame.f_lineno) if frame else 0

    def redirected_open(source: str, file: Any, mode: str = "r", *rest: Any, **options: Any) -> Any:
        path = "/dev/" if isinstance(file, int) else os.fsdecode(file)
        if path == "/dev/stdin":
            file = STDIN_FILE
        elif not path.lower().startswith(untouched) and not path.endswith((source, *ours)):
            writes = not set(mode).isdisjoint("wax")
            report(f"{'writes' if writes else 'reads'} {line_in_program()} {path!r}")
            file = os.path.join(FOLDER, "gridfuzz.out" if writes else "gridfuzz.in")
        else:
            return real_open(file, mode, *rest, **options)
        # Up to Python 3.9, pathlib passes an opener that would open the original path.
        options.pop("opener", None)
        return real_open(file, mode, *rest, **options)

    def only_inside(action: Callable[..., Any], path: Any, *rest: Any, **options: Any) -> Any:
        is_inside = os.path.abspath(os.fsdecode(path)).startswith(FOLDER)
        return action(path, *rest, **options) if is_inside else None

    # Up to Python 3.10, pathlib keeps these functions in a class when it is imported. There a plain
    # function would be bound to it, unlike one that is bound already. An earlier import has the
    # originals.
    sys.modules.pop("pathlib", None)
    vars(builtins)["open"] = vars(io)["open"] = MethodType(redirected_open, source)
    for name in ("chdir", "remove", "unlink", "rename", "replace"):
        vars(os)[name] = MethodType(only_inside, vars(os)[name])


def run(code: CodeType | Function) -> int:
    """Runs the program as `__main__`, and gives its exit status."""
    program = sys.modules["__main__"] = ModuleType("__main__")
    vars(program).update(__file__=source_file, __builtins__=builtins)
    try:
        if isinstance(code, CodeType):
            exec(code, vars(program))  # noqa: S102
        else:
            code.run(program)
    except SystemExit as ending:
        if isinstance(ending.code, int) or ending.code is None:
            return ending.code or 0
        print(ending.code, file=sys.stderr)
        return 1
    except BaseException as error:  # noqa: BLE001
        report_death(error)
        return 1
    return 0


def run_with_new_streams(code: CodeType | Function) -> int:
    import contextlib
    import threading

    streams = [real_open(fd, mode, closefd=False) for fd, mode in enumerate("rww")]
    for name, stream in zip(("stdin", "stdout", "stderr"), streams):
        vars(sys)[name] = vars(sys)[f"__{name}__"] = stream
    ours = threading.enumerate()
    status = run(code)
    while threading.active_count() > len(ours):
        threading.enumerate()[-1].join()
    for stream in (sys.stdout, *streams[1:]):
        # It may be closed, or have handed its buffer to another stream.
        with contextlib.suppress(ValueError):
            stream.flush()
    vars(sys.modules["__main__"]).clear()
    return status


def imported_by(code: CodeType | Function, text: bytes) -> set[str]:
    import ast

    tree, modules = (
        (ast.parse(text), ()) if isinstance(code, CodeType) else (code.tree, code.modules)
    )
    names = {"sys", *modules}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names.update(alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names.add((node.module or "").partition(".")[0])
        elif isinstance(node, ast.Name) and node.id == "__import__":
            names.add(node.id)
    return names


def next_order(orders: int) -> list[str] | None:
    """Waits for the arguments of the next run."""
    order = b""
    while not order.endswith(b"\n"):
        more = os.read(orders, 4096)
        if not more:
            return None
        order += more
    return order.decode().split("\0")[:-1]


def run_warm(code: CodeType | Function, names: set[str]) -> None:
    import gc

    modules = [builtins, *map(__import__, names)]
    pristine = [(vars(module), vars(module).copy()) for module in modules]
    orders, stdout, stderr = map(os.dup, range(3))
    recursion_limit = sys.getrecursionlimit() + 2
    # PyPy lacks it.
    getattr(gc, "freeze", gc.collect)()

    status = 0
    while os.write(stdout, END_OF_RUN + bytes([status % 256])):
        arguments = next_order(orders)
        if arguments is None:
            return
        sys.argv = [source_file, *arguments]
        if "random" in names:
            sys.modules["random"].seed()
        if "decimal" in names:
            sys.modules["decimal"].setcontext(sys.modules["decimal"].Context())
        # The last run may have closed any of the three, as `open(0)` does.
        os.dup2(orders, 0)
        os.dup2(stdout, 1)
        os.dup2(stderr, 2)
        with real_open(STDIN_FILE, "rb", buffering=0) as test_input:
            os.dup2(test_input.fileno(), 0)
        sys.setrecursionlimit(recursion_limit)
        status = run_with_new_streams(code)
        for attributes, original in pristine:
            attributes.update(original)
            if len(attributes) > len(original):
                for added in attributes.keys() - original.keys():
                    # A submodule, such as `collections.abc`, is added only by its first import.
                    if f"{attributes['__name__']}.{added}" not in sys.modules:
                        del attributes[added]
        # A file object that lingered would close a descriptor in the middle of the next run.
        gc.collect()


def main(mode: str, role: str, source: str, *arguments: str) -> int:
    with real_open(source, "rb") as file:
        text = file.read()
    code: CodeType | Function
    if role == "function":
        import gridfuzz_function

        code = gridfuzz_function.Function(text, source)
    else:
        code = compile(text, source, "exec", dont_inherit=True)
    sys.argv = [source, *arguments]
    sys.setrecursionlimit(sys.getrecursionlimit() + HOST_FRAMES)
    watch_threads()
    if role == "tool":
        # These come last, so that a generator named `random.py` does not hide the standard module.
        sys.path += os.environ.get("GRIDFUZZ_MODULES", "").split(os.pathsep)
    else:
        redirect_files(source)
    if mode != "warm":
        return run(code)
    names = imported_by(code, text)
    if names <= STATELESS:
        run_warm(code, names)
    return 0


def main_with_stack(stack_bytes: int) -> int:
    """The main thread's stack is fixed on Windows and macOS, but another thread's is not."""
    import threading

    statuses = []

    def work() -> None:
        # The program's own threads get the usual size.
        threading.stack_size(0)
        sys.setrecursionlimit(sys.getrecursionlimit() + THREAD_FRAMES)
        statuses.append(main(*sys.argv[1:]))

    # Python takes no less than 32 KiB, and on Windows less than 256 MiB.
    threading.stack_size(max(32 << 10, min(stack_bytes, 255 << 20)) & ~0x3FFF)
    thread = threading.Thread(target=work)
    thread.start()
    thread.join()
    return statuses[0] if statuses else 1


if __name__ == "__main__":
    host = sys.modules[__name__]  # It must outlive its place in `sys.modules`.
    stack = os.environ.pop("GRIDFUZZ_THREAD_STACK", None)
    sys.exit(main_with_stack(int(stack)) if stack else main(*sys.argv[1:]))
