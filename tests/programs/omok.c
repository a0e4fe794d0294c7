/* A right omok program, in the part of C that is C++ too. */
#include <stdio.h>

static int board[19][19];

static int at(int row, int column) {
    return row >= 0 && row < 19 && column >= 0 && column < 19 ? board[row][column] : 0;
}

int main(void) {
    static const int down[] = {0, 1, 1, -1}, right[] = {1, 0, 1, 1};
    for (int point = 0; point < 361; point++) scanf("%d", &board[point / 19][point % 19]);
    for (int point = 0; point < 361; point++) {
        int row = point / 19, column = point % 19, colour = at(row, column);
        for (int way = 0; colour && way < 4; way++) {
            int length = 1;
            while (at(row + length * down[way], column + length * right[way]) == colour) length++;
            if (length == 5 && at(row - down[way], column - right[way]) != colour) {
                printf("%d\n%d %d\n", colour, row + 1, column + 1);
                return 0;
            }
        }
    }
    puts("0");
    return 0;
}
