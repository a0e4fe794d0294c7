// Accepts a grid of `.` and `#` with sides from 1 to 50.
#include <bits/stdc++.h>
using namespace std;

int main() {
    size_t rows, columns;
    string row;
    if (!(cin >> rows >> columns) || rows < 1 || rows > 50 || columns < 1 || columns > 50) return 1;
    while (rows--) {
        if (!(cin >> row) || row.size() != columns || row.find_first_not_of(".#") != row.npos) return 1;
    }
    return cin >> row ? 1 : 0;
}
