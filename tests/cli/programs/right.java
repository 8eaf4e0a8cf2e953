package course.week3;

import java.util.*;

/** Breadth-first search whose step is a whole segment. */
public class TheGame {
    static String fewest(boolean[][] piece, int x1, int y1, int x2, int y2) {
        int rows = piece.length, columns = piece[0].length;
        int[][] segments = new int[rows][columns];
        Deque<int[]> queue = new ArrayDeque<>(List.of(new int[] {x1, y1}));
        while (!queue.isEmpty()) {
            int[] from = queue.poll();
            int count = segments[from[1]][from[0]] + 1;
            for (int[] d : new int[][] {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
                int x = from[0] + d[0], y = from[1] + d[1];
                for (; x >= 0 && y >= 0 && x < columns && y < rows; x += d[0], y += d[1]) {
                    if (x == x2 && y == y2) return count + " segments.";
                    if (piece[y][x]) break;
                    if (segments[y][x] > 0) continue;
                    segments[y][x] = count;
                    queue.add(new int[] {x, y});
                }
            }
        }
        return "impossible.";
    }

    public static void main(String[] words) {
        Scanner in = new Scanner(System.in);
        StringBuilder out = new StringBuilder();
        for (int board = 1, w; (w = in.nextInt()) > 0; board++) {
            int h = in.nextInt();
            in.nextLine();
            boolean[][] piece = new boolean[h + 2][w + 2];
            for (int y = 1; y <= h; y++) {
                String row = in.nextLine();
                for (int x = 1; x <= w; x++) piece[y][x] = row.charAt(x - 1) == 'X';
            }
            out.append("Board #").append(board).append(":\n");
            for (int pair = 1; ; pair++) {
                int x1 = in.nextInt(), y1 = in.nextInt(), x2 = in.nextInt(), y2 = in.nextInt();
                if (x1 == 0) break;
                out.append("Pair ").append(pair).append(": ").append(fewest(piece, x1, y1, x2, y2)).append("\n");
            }
            out.append("\n");
        }
        System.out.print(out);
    }
}
