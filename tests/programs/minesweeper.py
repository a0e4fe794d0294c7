"""A minesweeper program that recurses, and so runs into Python's recursion limit."""


def block(row, column):
    return {(row + down, column + right) for down in (-1, 0, 1) for right in (-1, 0, 1)}


def click(cell):
    hidden.discard(cell)
    if cell not in near_mine:
        for near in sorted(block(*cell)):
            if near in hidden:
                click(near)


for number in range(1, int(input()) + 1):
    rows = [input() for _ in range(int(input()))]
    cells = {(row, column): cell for row, line in enumerate(rows) for column, cell in enumerate(line)}
    hidden = {cell for cell in cells if cells[cell] == "."}
    near_mine = set().union(*(block(*cell) for cell in cells if cells[cell] == "*"))
    clicks = 0
    for cell in sorted(hidden - near_mine):
        if cell in hidden:
            click(cell)
            clicks += 1
    print(f"#{number} {clicks + len(hidden)}")
