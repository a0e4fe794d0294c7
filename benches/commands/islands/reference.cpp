// Counts the islands of `#`, by recursion.
#include <bits/stdc++.h>
using namespace std;

int rows, columns;
vector<string> grid;

bool sink(int row, int column) {
    if (row < 0 || row >= rows || column < 0 || column >= columns) return false;
    if (grid[row][column] != '#') return false;
    grid[row][column] = '.';
    sink(row - 1, column), sink(row + 1, column), sink(row, column - 1), sink(row, column + 1);
    return true;
}

int main() {
    cin >> rows >> columns;
    grid.resize(rows);
    for (string &row : grid) cin >> row;
    int islands = 0;
    for (int cell = 0; cell < rows * columns; cell++) islands += sink(cell / columns, cell % columns);
    cout << islands << '\n';
}
