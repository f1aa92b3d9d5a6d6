"""A program for Baekjoon 2206 that passes both samples, and is wrong. Find out why:

gridbfs stress 2206 -- python examples/wrong_2206.py
"""

from collections import deque


def cells_on_the_path(grid: list[str]) -> int:
    rows, cols = len(grid), len(grid[0])
    queue = deque([(0, 0, 0, 1)])
    visited = {(0, 0)}
    while queue:
        row, col, broken, cells = queue.popleft()
        if (row, col) == (rows - 1, cols - 1):
            return cells
        for y, x in ((row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)):
            inside = 0 <= y < rows and 0 <= x < cols
            if inside and (y, x) not in visited and broken + int(grid[y][x]) <= 1:
                visited.add((y, x))
                queue.append((y, x, broken + int(grid[y][x]), cells + 1))
    return -1


if __name__ == "__main__":
    row_count = int(input().split()[0])
    print(cells_on_the_path([input() for _ in range(row_count)]))
