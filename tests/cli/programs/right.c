/* Breadth-first search whose step is a whole segment. It is also C++. */
#include <stdio.h>
#include <string.h>

static char piece[77][77];
static int segments[77][77], queue[77 * 77], w, h;

static int fewest(int x1, int y1, int x2, int y2) {
    const int dx[] = {1, 0, -1, 0}, dy[] = {0, 1, 0, -1};
    int head = 0, tail = 0, d;
    memset(segments, 0, sizeof segments);
    queue[tail++] = y1 * 77 + x1;
    while (head < tail) {
        int x0 = queue[head] % 77, y0 = queue[head] / 77, count = segments[y0][x0] + 1;
        head++;
        for (d = 0; d < 4; d++) {
            int x = x0 + dx[d], y = y0 + dy[d];
            for (; x >= 0 && y >= 0 && x <= w + 1 && y <= h + 1; x += dx[d], y += dy[d]) {
                if (x == x2 && y == y2) return count;
                if (piece[y][x]) break;
                if (segments[y][x]) continue;
                segments[y][x] = count;
                queue[tail++] = y * 77 + x;
            }
        }
    }
    return 0;
}

int main() {
    char line[99];
    int board = 0, pair, x, y, x1, y1, x2, y2;
    while (scanf("%d %d", &w, &h) == 2 && w) {
        memset(piece, 0, sizeof piece);
        getchar();
        for (y = 1; y <= h; y++) {
            fgets(line, sizeof line, stdin);
            for (x = 1; x <= w; x++) piece[y][x] = line[x - 1] == 'X';
        }
        printf("Board #%d:\n", ++board);
        for (pair = 1; scanf("%d %d %d %d", &x1, &y1, &x2, &y2) == 4 && x1; pair++) {
            int count = fewest(x1, y1, x2, y2);
            if (count) printf("Pair %d: %d segments.\n", pair, count);
            else printf("Pair %d: impossible.\n", pair);
        }
        printf("\n");
    }
    return 0;
}
