import java.nio.file.*;
import java.util.*;

/** It prints only the summary, counts cells in a length, and leaves ties to PriorityQueue. */
public class Solver {
    record Node(int row, int col, Node parent, int length, int age) {}

    public static void main(String[] args) throws Exception {
        List<String> grid = Files.readAllLines(Path.of(args[0]));
        Node start = find(grid, 'S'), exit = find(grid, 'E'), last = start;
        PriorityQueue<Node> open = new PriorityQueue<>(Comparator.comparingInt(node -> switch (args[1]) {
            case "stack" -> -node.age;
            case "queue" -> node.age;
            default -> node.length + Math.abs(node.row - exit.row) + Math.abs(node.col - exit.col);
        }));
        boolean[][] seen = new boolean[grid.size()][grid.get(0).length()];
        boolean solved = false, verbose = args.length > 2;
        int created = 1, retrieved = 0;
        open.add(start);
        seen[start.row][start.col] = true;
        while (!open.isEmpty() && !solved) {
            last = open.poll();
            retrieved++;
            if (verbose) System.out.println("polled Point[x=" + last.col + ",y=" + last.row + "]");
            solved = last.row == exit.row && last.col == exit.col;
            for (int[] move : new int[][] {{0, 1}, {1, 0}, {0, -1}, {-1, 0}}) {
                int row = last.row + move[0], col = last.col + move[1];
                if (solved || row < 0 || col < 0 || row >= seen.length || col >= seen[0].length) continue;
                if (grid.get(row).charAt(col) == '#' || seen[row][col]) continue;
                seen[row][col] = true;
                open.add(new Node(row, col, last, last.length + 1, ++created));
            }
        }
        LinkedList<String> path = new LinkedList<>();
        for (Node node = last; node != null; node = node.parent) path.addFirst("(" + node.col + ", " + node.row + ")");
        System.out.println(solved ? "The maze was solved!" : "The maze could not be solved.");
        System.out.println("Last path: " + String.join(" -> ", path));
        System.out.println("Number of nodes retrieved = " + retrieved);
        System.out.println("Number of nodes created = " + created);
        System.out.println("Length of path = " + path.size());
    }

    static Node find(List<String> grid, char symbol) {
        int row = 0;
        while (grid.get(row).indexOf(symbol) < 0) row++;
        return new Node(row, grid.get(row).indexOf(symbol), null, 0, 0);
    }
}
