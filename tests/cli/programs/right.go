// Breadth-first search whose step is a whole segment.
package main

import (
	"bufio"
	"fmt"
	"os"
)

func fewest(rows []string, w, x1, y1, x2, y2 int) string {
	var segments [77][77]int
	for queue := [][2]int{{x1, y1}}; len(queue) > 0; queue = queue[1:] {
		x0, y0 := queue[0][0], queue[0][1]
		count := segments[y0][x0] + 1
		for _, d := range [][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			for x, y := x0+d[0], y0+d[1]; x >= 0 && y >= 0 && x <= w+1 && y < len(rows); x, y = x+d[0], y+d[1] {
				if x == x2 && y == y2 {
					return fmt.Sprint(count, " segments.")
				}
				if x < len(rows[y]) && rows[y][x] == 'X' {
					break
				}
				if segments[y][x] == 0 {
					segments[y][x] = count
					queue = append(queue, [2]int{x, y})
				}
			}
		}
	}
	return "impossible."
}

func main() {
	in, out := bufio.NewScanner(os.Stdin), bufio.NewWriter(os.Stdout)
	defer out.Flush()
	var w, h, x1, y1, x2, y2 int
	for board := 1; in.Scan(); board++ {
		if fmt.Sscan(in.Text(), &w, &h); w == 0 {
			return
		}
		rows := make([]string, h+2)
		for y := 1; y <= h && in.Scan(); y++ {
			rows[y] = " " + in.Text()
		}
		fmt.Fprintf(out, "Board #%d:\n", board)
		for pair := 1; in.Scan(); pair++ {
			if fmt.Sscan(in.Text(), &x1, &y1, &x2, &y2); x1 == 0 {
				break
			}
			fmt.Fprintf(out, "Pair %d: %s\n", pair, fewest(rows, w, x1, y1, x2, y2))
		}
		fmt.Fprintln(out)
	}
}
