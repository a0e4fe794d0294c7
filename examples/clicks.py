"""A minesweeper solution with a common mistake, for `gridfuzz check` to find."""

Cell = tuple[int, int]


def fewest_clicks(rows: list[str]) -> int:
    cells = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
    hidden = {at for at, cell in cells.items() if cell == "."}
    mines = cells.keys() - hidden
    near_mine = {(r + dr, c + dc) for r, c in mines for dr in (-1, 0, 1) for dc in (-1, 0, 1)}

    clicks = 0
    for start in sorted(hidden - near_mine):
        clicks += start in hidden
        pending: list[Cell] = [start]
        for r, c in pending:
            if (r, c) in hidden and (r, c) not in near_mine:
                pending += [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
            hidden.discard((r, c))
    return clicks + len(hidden)


for case in range(1, int(input()) + 1):
    print(f"#{case} {fewest_clicks([input() for _ in range(int(input()))])}")
