// Holds standard input to the statement, byte for byte. Exit 42 means valid, and 43 invalid.
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

static long line = 1;

static void require(bool holds, const char* expected) {
    if (holds) return;
    std::cerr << "line " << line << ": expected " << expected << "\n";
    std::exit(43);
}

static void separator(char wanted) {
    require(std::cin.get() == wanted, wanted == ' ' ? "a space" : "the end of the line");
    line += wanted == '\n';
}

static int number(int most, char after) {
    std::string digits;
    while (digits.size() < 3 && std::cin.peek() >= '0' && std::cin.peek() <= '9') digits += char(std::cin.get());
    require(digits == "0" || (!digits.empty() && digits[0] != '0'), "a number with no sign or leading zero");
    require(std::stoi(digits) <= most, "a smaller number");
    separator(after);
    return std::stoi(digits);
}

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
