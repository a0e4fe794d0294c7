// A right minesweeper program, if its stack is large enough.
#include <cstdio>
#include <cstring>

static int size;
static char cells[302][303];
static bool shown[302][302];

static bool is_zero(int row, int column) {
    for (int near = 0; near < 9; near++)
        if (cells[row - 1 + near / 3][column - 1 + near % 3] == '*') return false;
    return true;
}

static void click(int row, int column) {
    if (cells[row][column] != '.' || shown[row][column]) return;
    shown[row][column] = true;
    if (!is_zero(row, column)) return;
    for (int near = 0; near < 9; near++) click(row - 1 + near / 3, column - 1 + near % 3);
}

int main() {
    int cases;
    scanf("%d", &cases);
    for (int number = 1; number <= cases; number++) {
        memset(cells, 0, sizeof cells);
        memset(shown, 0, sizeof shown);
        scanf("%d", &size);
        for (int row = 1; row <= size; row++) scanf("%s", cells[row] + 1);
        int clicks = 0;
        for (int pass = 0; pass < 2; pass++)
            for (int row = 1; row <= size; row++)
                for (int column = 1; column <= size; column++)
                    if (cells[row][column] == '.' && !shown[row][column] && (pass || is_zero(row, column))) {
                        click(row, column);
                        clicks++;
                    }
        printf("#%d %d\n", number, clicks);
    }
}
