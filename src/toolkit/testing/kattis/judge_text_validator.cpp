
int main() {
    long boards = 0, cells = 0;
    for (;; boards++) {
        int w = number(75, ' '), h = number(75, '\n');
        if (w == 0 && h == 0) break;
        require(w > 0 && h > 0, "sides of at least 1");
        std::vector<std::string> rows(h, std::string(w, ' '));
        for (std::string& row : rows) {
            for (char& cell : row) {
                cell = char(std::cin.get());
                require(cell == 'X' || cell == ' ', "an X or a space");
            }
            separator('\n');
        }
        auto is_piece = [&](int x, int y) { return x > 0 && y > 0 && rows[y - 1][x - 1] == 'X'; };
        int pairs = 0;
        for (;; pairs++) {
            int x1 = number(w, ' '), y1 = number(h, ' '), x2 = number(w, ' '), y2 = number(h, '\n');
            if (x1 + y1 + x2 + y2 == 0) break;
            require(is_piece(x1, y1) && is_piece(x2, y2) && (x1 != x2 || y1 != y2), "two different pieces on the line before");
            cells += (w + 2) * (h + 2);
        }
        require(pairs >= 1 && pairs <= 1000, "1 to 1000 pairs on the board before");
    }
    require(boards >= 1 && boards <= 2000, "1 to 2000 boards");
    require(cells <= 2000000, "at most 2000000 cells over all the pairs");
    require(std::cin.peek() == EOF, "the end of the input");
    return 42;
}
