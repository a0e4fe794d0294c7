import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

/** A right omok program, which relies on fresh static fields and leaves by System.exit. */
public class Main {
    static final int[][] STEPS = {{0, 1}, {1, 0}, {1, 1}, {-1, 1}};
    static final int[][] BOARD = new int[21][21];

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (int row = 1; row <= 19; row++) {
            StringTokenizer cells = new StringTokenizer(in.readLine());
            for (int column = 1; column <= 19; column++) {
                BOARD[row][column] += Integer.parseInt(cells.nextToken());
            }
        }
        for (int row = 1; row <= 19; row++) {
            for (int column = 1; column <= 19; column++) {
                for (int[] step : STEPS) {
                    if (BOARD[row][column] != 0 && startsFive(row, column, step[0], step[1])) {
                        System.out.println(BOARD[row][column] + "\n" + row + " " + column);
                        System.exit(0);
                    }
                }
            }
        }
        System.out.println(0);
        System.out.close();
    }

    static boolean startsFive(int row, int column, int down, int right) {
        int length = 1;
        while (BOARD[row + length * down][column + length * right] == BOARD[row][column]) {
            length++;
        }
        return length == 5 && BOARD[row - down][column - right] != BOARD[row][column];
    }
}
