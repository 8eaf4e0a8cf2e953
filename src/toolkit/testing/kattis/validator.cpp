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
    while (digits.size() < 6 && std::cin.peek() >= '0' && std::cin.peek() <= '9') digits += char(std::cin.get());
    require(digits == "0" || (!digits.empty() && digits[0] != '0'), "a number with no sign or leading zero");
    require(std::stoi(digits) <= most, "a smaller number");
    separator(after);
    return std::stoi(digits);
}
