// BFS whose step is a whole ray. Wrong, because a ray stops at a cell that a
// crossing ray has visited, and so reaches the cells behind it a segment late.
#include <iostream>
#include <queue>
#include <string>
#include <vector>

using Board = std::vector<std::string>;

static int fewest_segments(Board board, int x1, int y1, int x2, int y2) {
    struct Origin { int x, y, segments; };
    const int dx[] = {1, 0, -1, 0}, dy[] = {0, 1, 0, -1};
    const int columns = board[0].size(), rows = board.size();
    std::queue<Origin> queue;
    for (queue.push({x1, y1, 1}); !queue.empty(); queue.pop()) {
        const Origin o = queue.front();
        for (int d = 0; d < 4; d++) {
            for (int x = o.x + dx[d], y = o.y + dy[d]; x >= 0 && y >= 0 && x < columns && y < rows; x += dx[d], y += dy[d]) {
                if (x == x2 && y == y2) return o.segments;
                if (board[y][x] != ' ') break;
                board[y][x] = 'v';
                queue.push({x, y, o.segments + 1});
            }
        }
    }
    return 0;
}
