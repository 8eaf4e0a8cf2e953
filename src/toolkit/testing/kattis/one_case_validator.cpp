
static int between(int least, int most, char after) {
    const int value = number(most, after);
    require(value >= least, "a larger number on this line or the one before");
    return value;
}

int main() {
    int w, h, x[2] = {}, y[2] = {};
    @CHECK_ABOVE@
    std::vector<std::vector<bool>> is_free(h + 2, std::vector<bool>(w + 2));
    const std::string marks = "@MARKS@";
    for (int row = 1; row <= h; row++) {
        for (int column = 1; column <= w; column++) {
            const char cell = char(std::cin.get());
            is_free[row][column] = cell != '@PIECE@';
            if (cell == '@PIECE@' || cell == '@EMPTY@') continue;
            require(marks.find(cell) != std::string::npos, "a cell");
            const int end = cell != marks[0] || x[0] > 0;
            require(cell == marks[end] && x[end] == 0, "no more than two ends");
            x[end] = column, y[end] = row;
        }
        separator('\n');
    }
    @CHECK_BELOW@
    require(std::cin.peek() == EOF, "the end of the input");
    require(is_free[y[0]][x[0]] && is_free[y[1]][x[1]], "a start and a goal on free cells");
    require(x[0] != x[1] || y[0] != y[1], "a goal that is not the start");

    const bool promises_a_path = @PATH_EXISTS@;
    std::vector<std::pair<int, int>> pending = {{x[0], y[0]}};
    while (!pending.empty()) {
        const int column = pending.back().first, row = pending.back().second;
        pending.pop_back();
        if (!is_free[row][column]) continue;
        is_free[row][column] = false;
        pending.insert(pending.end(), {{column - 1, row}, {column + 1, row}, {column, row - 1}, {column, row + 1}});
    }
    require(!promises_a_path || !is_free[y[1]][x[1]], "a path from the start to the goal");
    return 42;
}
