#!/usr/bin/env python3
"""Measures the fuzz targets against their baselines, and prints the tables of docs/fuzzing.md."""

from __future__ import annotations

import argparse
import json
import math
import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SPEED_SECONDS = 30
# Its targets take `Arbitrary` boards, and have no mutator of their own.
FIRST_RELEASE = "a7cfeb6"


@dataclass
class Options:
    seeds: int
    seconds: float
    jobs: int

    def over_seeds(self, measure: Callable[[int], float]) -> list[float]:
        """It starts no further seed once most have missed, since that settles the median."""
        results: list[float] = []

        def take(seed: int) -> None:
            if 2 * results.count(math.inf) <= self.seeds:
                results.append(measure(seed))

        with ThreadPoolExecutor(self.jobs) as pool:
            list(pool.map(take, range(1, self.seeds + 1)))
        return results


def build(target: str, sanitizer: str = "none", crate: Path = ROOT) -> Path:
    """Each sanitizer has a folder of its own, so that neither build replaces the other."""
    folder = crate / "target" / "compare" / sanitizer
    command = ["cargo", "fuzz", "build", "-s", sanitizer, "--target-dir", str(folder), target]
    environment = {"RUSTC_BOOTSTRAP": "1"} if sanitizer != "none" else {}
    subprocess.run(command, cwd=crate, env=os.environ | environment, check=True)
    return next(folder.glob(f"*/release/{target}"))


def cargo(*arguments: str) -> None:
    subprocess.run(["cargo", *arguments], cwd=ROOT, check=True)


def run(command: list[str], seconds: float, **variables: str) -> tuple[float, str]:
    """The time until the command ended, or infinity, and what it printed. `.` is an empty folder."""
    with tempfile.TemporaryDirectory() as folder:
        started = time.monotonic()
        variables |= {"GRIDFUZZ_REGRESSIONS": folder, "RUST_BACKTRACE": "0"}
        try:
            ran = subprocess.run(
                command,
                cwd=folder,
                env=os.environ | variables,
                timeout=seconds,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return math.inf, ""
        return time.monotonic() - started, ran.stdout.decode(errors="replace")


def time_to_find(command: list[str], culprit: str, seconds: float, **variables: str) -> float:
    took, output = run(command, seconds, **variables)
    if took < math.inf and culprit not in output:
        raise SystemExit(f"{command} ended without a finding:\n{output[-2000:]}")
    return took


def in_words(times: list[float]) -> str:
    found, median = sum(took < math.inf for took in times), statistics.median(times)
    return f"{found} of {len(times)}" + (f", {median:.1f} s" if median < math.inf else "")


def first_release() -> Path:
    folder = ROOT / "target" / "compare" / FIRST_RELEASE
    folder.mkdir(parents=True, exist_ok=True)
    archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return folder


def speed(options: Options) -> None:
    print("\n| sanitizer | first release, a second | `fuzz_suite!`, a second | ratio |")
    print("| --- | --: | --: | --: |")
    for sanitizer in ("none", "address"):
        rates = []
        for target in [build("minesweeper", sanitizer, crate) for crate in (first_release(), ROOT)]:

            def rate(seed: int, target: Path = target) -> float:
                flags = [f"-seed={seed}", f"-max_total_time={SPEED_SECONDS}"]
                took, output = run([str(target), ".", *flags], 10 * SPEED_SECONDS)
                return int(re.findall(r"Done (\d+) runs", output)[0]) / took

            rates.append(statistics.median(options.over_seeds(rate)))
        row = f"| {sanitizer} | {rates[0]:,.0f} | {rates[1]:,.0f} | {rates[1] / rates[0]:.0f} |"
        print(row, flush=True)


def deep(options: Options) -> None:
    cargo("build", "--release", "--manifest-path=fuzz/Cargo.toml", "--example=blind")
    blind, plain = str(ROOT / "fuzz/target/release/examples/blind"), str(build("planted_bytes"))
    print("\n| fault | `fuzz_suite!` | a byte a cell | blind search |\n| --- | --: | --: | --: |")
    source = (ROOT / "fuzz/src/lib.rs").read_text()
    for fault, problem in re.findall(r'fault\(\s*"([\w-]+)",\s*Problem::(\w+)', source):
        guided = str(build(f"planted_{problem.lower()}"))
        cells: list[str] = []
        for command in ([guided, "."], [plain, ".", "-max_len=90004"], [blind]):

            def find(seed: int, command: list[str] = command, fault: str = fault) -> float:
                variables = {"GRIDFUZZ_FAULT": fault, "GRIDFUZZ_SEED": str(seed)}
                seeded = [*command, f"-seed={seed}"]
                return time_to_find(seeded, "planted", options.seconds, **variables)

            cells.append(in_words(options.over_seeds(find)))
        print(f"| {fault} | {' | '.join(cells)} |", flush=True)


def catalogue(options: Options) -> None:
    cargo("build", "--release")
    gridfuzz = str(ROOT / "target/release/gridfuzz")
    listed = json.loads(subprocess.check_output([gridfuzz, "list", "--json"]))
    print("\n| problem | mistakes | found | `cargo fuzz` | blind `diff` |")
    print("| --- | --: | --: | --: | --: |")
    for problem, lists in listed.items():
        target, fuzzed, blind = str(build(problem)), [], []
        for mistake in lists["mistakes"]:

            def fuzz(seed: int, target: str = target, mistake: str = mistake) -> float:
                command = [target, ".", f"-seed={seed}"]
                return time_to_find(command, f"! {mistake}", 60, GRIDFUZZ_MISTAKE=mistake)

            def diff(seed: int, problem: str = problem, mistake: str = mistake) -> float:
                flags = [f"--seed={seed}", f"--with-mistake={mistake}", "--jobs=1", "--time=60"]
                return time_to_find([gridfuzz, "diff", problem, *flags], f"! {mistake}", 120)

            fuzzed.append(options.over_seeds(fuzz))
            blind.append(options.over_seeds(diff))
        found = sum(max(times) < math.inf for times in fuzzed)
        totals = [sum(map(statistics.median, times)) for times in (fuzzed, blind)]
        print(f"| {problem} | {len(fuzzed)} | {found} | {totals[0]:.1f} s | {totals[1]:.1f} s |")


def main() -> None:
    tables = {"speed": speed, "deep": deep, "catalogue": catalogue}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="|".join(tables))
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=40, help="for each deep fault")
    parser.add_argument("--jobs", type=int, default=1, help="seeds at once, a core each")
    arguments = parser.parse_args()
    for name in arguments.tables or tables:
        if name not in tables:
            parser.error(f"there is no table {name!r}")
        tables[name](Options(arguments.seeds, arguments.seconds, arguments.jobs))


if __name__ == "__main__":
    main()
