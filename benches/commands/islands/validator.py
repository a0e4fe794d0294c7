"""Accepts a grid of `.` and `#` with sides from 1 to 50."""

import re
import sys

first, *rows = sys.stdin.read().splitlines()
height, width = map(int, first.split(" "))
assert 1 <= height <= 50 and 1 <= width <= 50 and len(rows) == height
assert all(len(row) == width and re.fullmatch("[.#]*", row) for row in rows)
