
int main() {
    int w, h, x[2] = {}, y[2] = {};
    @READ_ABOVE@
    // The ring is blocked, since paths stay on the board.
    Board board(h + 2, std::string(w + 2, 'X'));
    const std::string marks = "@MARKS@";
    for (int row = 1; row <= h; row++) {
        for (int column = 1; column <= w; column++) {
            char cell;
            std::cin >> cell;
            if (cell == '@EMPTY@') board[row][column] = ' ';
            if (marks.find(cell) == std::string::npos) continue;
            const int end = cell != marks[0] || x[0] > 0;
            x[end] = column, y[end] = row;
        }
    }
    @READ_BELOW@
    // A search takes its ends as pieces, and gives 0 if there is no path.
    board[y[0]][x[0]] = board[y[1]][x[1]] = 'X';
    const int segments = fewest_segments(board, x[0], y[0], x[1], y[1]);
    std::cout << (@REPLY@) << "\n";
}
