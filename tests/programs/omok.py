"""A right omok program, which rebinds standard input's reader and leaves by sys.exit."""

import sys

input = sys.stdin.readline
stones = {}
for row in range(1, 20):
    for column, cell in enumerate(input().split(), 1):
        if cell != "0":
            stones[row, column] = cell

for (row, column), colour in stones.items():
    for down, right in ((0, 1), (1, 0), (1, 1), (-1, 1)):
        length = 1
        while stones.get((row + length * down, column + length * right)) == colour:
            length += 1
        if length == 5 and stones.get((row - down, column - right)) != colour:
            print(colour)
            print(row, column)
            sys.exit(0)
print(0)
