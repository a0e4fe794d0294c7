// Counts the islands of `#`, by breadth-first search.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int rows, columns, islands = 0;
    cin >> rows >> columns;
    vector<string> grid(rows);
    for (string &row : grid) cin >> row;
    queue<pair<int, int>> waiting;
    auto visit = [&](int row, int column) {
        if (row < 0 || row >= rows || column < 0 || column >= columns) return false;
        if (grid[row][column] != '#') return false;
        grid[row][column] = '.';
        waiting.push({row, column});
        return true;
    };
    for (int cell = 0; cell < rows * columns; cell++) {
        islands += visit(cell / columns, cell % columns);
        for (; !waiting.empty(); waiting.pop()) {
            auto [row, column] = waiting.front();
            visit(row - 1, column), visit(row + 1, column);
            visit(row, column - 1), visit(row, column + 1);
        }
    }
    cout << islands << '\n';
}
