import java.util.Scanner;

/** A minesweeper program that recurses, and so needs more stack than Java's default. */
public class Solution {
    static char[][] cells;

    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);
        for (int number = 1, cases = in.nextInt(); number <= cases; number++) {
            int size = in.nextInt();
            cells = new char[size + 2][size + 2];
            for (int row = 1; row <= size; row++) {
                in.next().getChars(0, size, cells[row], 1);
            }
            int clicks = 0;
            for (int pass = 0; pass < 2; pass++) {
                for (int at = 0; at < size * size; at++) {
                    int row = at / size + 1, column = at % size + 1;
                    if (cells[row][column] == '.' && (pass == 1 || isZero(row, column))) {
                        click(row, column);
                        clicks++;
                    }
                }
            }
            System.out.println("#" + number + " " + clicks);
        }
    }

    static boolean isZero(int row, int column) {
        for (int near = 0; near < 9; near++) {
            if (cells[row - 1 + near / 3][column - 1 + near % 3] == '*') {
                return false;
            }
        }
        return true;
    }

    static void click(int row, int column) {
        if (cells[row][column] == '.') {
            cells[row][column] = 'o';
            for (int near = isZero(row, column) ? 0 : 9; near < 9; near++) {
                click(row - 1 + near / 3, column - 1 + near % 3);
            }
        }
    }
}
