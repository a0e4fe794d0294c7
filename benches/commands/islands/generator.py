"""Prints a small random grid for the seed in its first argument."""

import random
import sys

random.seed(sys.argv[1])
height, width = random.randint(1, 10), random.randint(1, 10)
print(height, width)
for _ in range(height):
    print("".join(random.choices(".#", k=width)))
