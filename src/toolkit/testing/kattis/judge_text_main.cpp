
int main() {
    int w, h;
    for (int number = 1; std::cin >> w >> h && w > 0; number++) {
        std::string row;
        std::getline(std::cin, row);
        Board board(h + 2, std::string(w + 2, ' '));
        for (int y = 1; y <= h; y++) {
            std::getline(std::cin, row);
            board[y].replace(1, w, row);
        }
        std::cout << "Board #" << number << ":\n";
        int x1, y1, x2, y2;
        for (int pair = 1; std::cin >> x1 >> y1 >> x2 >> y2 && x1 > 0; pair++) {
            const int segments = fewest_segments(board, x1, y1, x2, y2);
            std::cout << "Pair " << pair << ": ";
            if (segments > 0) std::cout << segments << " segments.\n";
            else std::cout << "impossible.\n";
        }
        std::cout << "\n";
    }
}
