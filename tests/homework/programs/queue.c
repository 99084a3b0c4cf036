/* A queue that reads the maze from its input, and counts from 1. An argument makes it crash. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
    static char grid[102][102];
    static int rows[10000], cols[10000];
    int height = 0, head = 0, tail = 0, moves[][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}}, exit_row = 0, exit_col = 0;
    while (scanf("%100s", grid[height + 1] + 1) == 1) {
        char *line = grid[++height], *start = strchr(line + 1, 'S'), *end = strchr(line + 1, 'E');
        if (start) rows[tail] = height, cols[tail++] = start - line, *start = '#';
        if (end) exit_row = height, exit_col = end - line;
    }
    while (head < tail) {
        int row = rows[head], col = cols[head++];
        printf("dequeue %d,%d\n", row, col);
        if (argc > 1 && head == atoi(argv[1])) abort();
        if (row == exit_row && col == exit_col) return printf("found it after %d pops\n", head) < 0;
        for (int way = 0; way < 4; way++) {
            char *cell = &grid[row + moves[way][0]][col + moves[way][1]];
            if (*cell == 0 || *cell == '#') continue;
            *cell = '#', rows[tail] = row + moves[way][0], cols[tail++] = col + moves[way][1];
            printf("  enqueue %d,%d\n", rows[tail - 1], cols[tail - 1]);
        }
    }
    puts("no path");
    return 1;
}
