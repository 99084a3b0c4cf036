// A breadth-first search that prints each cell as it is retrieved.
package main

import (
	"fmt"
	"os"
	"strings"
)

func main() {
	text, _ := os.ReadFile(os.Args[1])
	grid := strings.Fields(string(text))
	var queue [][2]int
	seen := map[[2]int]bool{}
	for row, line := range grid {
		if col := strings.Index(line, "S"); col >= 0 {
			queue = append(queue, [2]int{row, col})
			seen[queue[0]] = true
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		row, col := queue[0][0], queue[0][1]
		fmt.Println(row, col)
		if grid[row][col] == 'E' {
			return
		}
		for _, next := range [][2]int{{row - 1, col}, {row, col + 1}, {row + 1, col}, {row, col - 1}} {
			r, c := next[0], next[1]
			if r >= 0 && c >= 0 && r < len(grid) && c < len(grid[r]) && grid[r][c] != '#' && !seen[next] {
				seen[next] = true
				queue = append(queue, next)
			}
		}
	}
}
