// 0-1 BFS over (cell, heading), on the board with one ring of cells round it:
// going straight on is free, and a turn starts a new segment.
#include <deque>
#include <iostream>
#include <string>
#include <vector>

using Board = std::vector<std::string>;

static int fewest_segments(const Board& board, int x1, int y1, int x2, int y2) {
    struct State { int x, y, heading, segments; };
    const int dx[] = {1, 0, -1, 0}, dy[] = {0, 1, 0, -1};
    const int columns = board[0].size(), rows = board.size();
    std::vector<bool> closed(columns * rows * 4);
    std::deque<State> queue;
    for (int d = 0; d < 4; d++) queue.push_back({x1 + dx[d], y1 + dy[d], d, 1});
    while (!queue.empty()) {
        const State s = queue.front();
        queue.pop_front();
        if (s.x == x2 && s.y == y2) return s.segments;
        if (s.x < 0 || s.y < 0 || s.x >= columns || s.y >= rows || board[s.y][s.x] == 'X') continue;
        const int index = (s.y * columns + s.x) * 4 + s.heading;
        if (closed[index]) continue;
        closed[index] = true;
        for (int d = 0; d < 4; d++) {
            if (d == s.heading) queue.push_front({s.x + dx[d], s.y + dy[d], d, s.segments});
            else queue.push_back({s.x + dx[d], s.y + dy[d], d, s.segments + 1});
        }
    }
    return 0;
}
