"""Learners' programs for problems that are aimed by shape. They share no code with the package.

Each takes the input's text and the name of one mistake; "none" is right. The first five problems
are built in. The others are known to gridbfs only through a sample.
"""

from collections import deque
from itertools import product

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
EIGHT = [*STEPS, (-1, -1), (-1, 1), (1, -1), (1, 1)]


def near(grid, cell, flaw="none"):
    moves = {"diagonals": EIGHT, "never-up": STEPS[1:], "right-and-down": STEPS[1:3]}
    (y, x), rows, cols = cell, len(grid), len(grid[0])
    least = -1 if flaw == "negative-index" else 0
    ahead = ((y + dy, x + dx) for dy, dx in moves.get(flaw, STEPS))
    return [(v % rows, u % cols) for v, u in ahead if least <= v < rows and least <= u < cols]


def where(grid, letters):
    return [(y, x) for y, row in enumerate(grid) for x, cell in enumerate(row) if cell in letters]


def distances(grid, sources, letters, flaw="none"):
    steps, queue = dict.fromkeys(sources, 0), deque(sources)
    while queue:
        cell = queue.pop() if flaw == "depth-first" else queue.popleft()
        for y, x in near(grid, cell, flaw):
            if grid[y][x] in letters and (y, x) not in steps:
                steps[y, x] = steps[cell] + 1
                queue.append((y, x))
    return steps


def regions(grid, letters, flaw="none", seen=None):
    seen, found = set() if seen is None else seen, []
    for cell in where(grid, letters):
        if cell not in seen:
            found.append(distances(grid, [cell], letters, flaw).keys() - seen)
            seen |= found[-1]
    return found


def maze(text, flaw):
    grid = text.split()[2:]
    goal = len(grid) - 1, len(grid[0]) - 1
    steps = distances(grid, [(0, 0)], "1", flaw)
    if flaw == "last-cell-reached":
        return max(steps.values()) + 1
    return (steps.get(goal, -1) + 1) % (256 if flaw == "byte-distance" else 1 << 30)


def tomatoes(text, flaw):
    grid = [line.split() for line in text.splitlines()[1:]]
    ripe, unripe = where(grid, ["1"]), where(grid, ["0"])
    if flaw == "source-by-source":
        days = {}
        for source in ripe:
            days = distances(grid, [source], ["0"]) | days
    else:
        days = distances(grid, ripe[:1] if flaw == "first-source" else ripe, ["0"], flaw)
    if flaw == "walled-in-only":
        if any(all(grid[y][x] == "-1" for y, x in near(grid, cell)) for cell in unripe):
            return -1
    elif any(cell not in days for cell in unripe) and (ripe or flaw != "none-ripe-is-zero"):
        return -1
    if flaw == "all-ripe-is-minus-one" and not unripe:
        return -1
    return max(days.values(), default=0) % (1 << 15 if flaw == "short-days" else 1 << 30)


def estates(text, flaw):
    sizes = [len(region) for region in regions(text.split()[1:], "1", flaw)]
    if flaw == "lone-house-is-zero":
        sizes = [size if size > 1 else 0 for size in sizes]
    if flaw == "no-house" and not sizes:
        return ""
    if flaw == "room-for-100":
        sizes = sizes[:100]
    order = {"unsorted": list, "set-of-sizes": lambda each: sorted(set(each))}.get(flaw, sorted)
    listed = sorted(sizes, key=str) if flaw == "sorted-as-text" else order(sizes)
    return "\n".join(map(str, [len(sizes), *listed]))


def colours(text, flaw):
    grid = text.split()[1:]
    first = sum(len(regions(grid, colour, flaw)) for colour in "RGB")
    second = len(regions(grid, "RG", flaw)) + len(regions(grid, "B", flaw))
    if flaw == "green-joins-blue":
        second = len(regions(grid, "GB")) + len(regions(grid, "R"))
    if flaw == "red-reaches-green-only":
        seen, second = set(), len(regions(grid, "B"))
        for y, x in where(grid, "RG"):
            if (y, x) not in seen:
                seen |= distances(grid, [(y, x)], "RG" if grid[y][x] == "R" else "G").keys()
                second += 1
    if flaw == "recursion-limit" and max(map(len, regions(grid, "RG")), default=0) > 1000:
        raise RecursionError
    return f"{first} {second}"


def cabbages(text, flaw):
    numbers, answers = map(int, text.split()), []
    planted, seen, worms = set(), set(), 0
    for _ in range(next(numbers) if flaw != "one-digit-count" else int(str(next(numbers))[0])):
        cols, rows, count = next(numbers), next(numbers), next(numbers)
        cells = [(next(numbers), next(numbers)) for _ in range(count)]
        if flaw == "clears-the-new-size":
            planted = {(x, y) for x, y in planted if x >= cols or y >= rows}
            rows, cols = (max(side, 8) for side in (rows, cols))
        elif flaw != "keeps-the-field":
            planted = set()
        planted |= set(cells)
        grid = [["01"[(x, y) in planted] for x in range(cols)] for y in range(rows)]
        if flaw == "swapped":
            grid = [["0"] * cols for _ in range(rows)]
            for x, y in cells:
                grid[x][y] = "1"
        seen = seen if flaw == "keeps-visited" else set()
        found = len(regions(grid, "1", flaw, seen))
        if flaw == "joins-as-it-reads":
            found = sum(
                all((x + dx, y + dy) not in cells[:place] for dx, dy in STEPS)
                for place, (x, y) in enumerate(cells)
            )
        worms = found + (worms if flaw == "keeps-the-count" else 0)
        answers.append(worms)
    return "\n".join(map(str, answers))


def flood(text, flaw):
    """Baekjoon 3055: the fewest minutes from S to the den D, ahead of the water *."""
    grid = text.split()[2:]
    springs = where(grid, "*")[-1:] if flaw == "one-spring" else where(grid, "*")
    wet = distances(grid, springs, {"den-floods": ".SD", "start-stays-dry": "."}.get(flaw, ".S"))
    if flaw == "water-crosses-rock":
        wet = distances(grid, springs, ".SX")
    never = 0 if flaw == "dry-is-wet-at-zero" else 1 << 30
    minutes, queue = dict.fromkeys(where(grid, "S"), 0), deque(where(grid, "S"))
    while queue:
        cell = queue.popleft()
        for y, x in near(grid, cell):
            limit = wet.get((y, x), 1 << 30 if grid[y][x] == "D" else never)
            in_time = minutes[cell] + (flaw != "tie-is-safe") < limit
            if grid[y][x] in ".D" and (y, x) not in minutes and in_time:
                minutes[y, x] = minutes[cell] + 1
                queue.append((y, x))
    return minutes.get(where(grid, "D")[0], "KAKTUS")


def cheese(text, flaw):
    """Baekjoon 2636: the hours until outside air melts all the 1s, and how many melt last."""
    grid = [line.split() for line in text.splitlines()[1:]]
    melted = []
    while where(grid, "1"):
        air = where(grid, "0")
        if flaw != "holes-melt-too":
            air = distances(grid, [(0, 0)], "0", flaw if flaw == "diagonals" else "none")
        touched = [(y, x) for cell in air for y, x in near(grid, cell) if grid[y][x] == "1"]
        melted.append(len(touched if flaw == "counts-twice" else set(touched)))
        for y, x in touched:
            grid[y][x] = "0"
    if flaw == "one-hour-has-no-count" and len(melted) == 1:
        return "1\n0"
    return f"{len(melted)}\n{melted[-1] if melted else 0}"


def numbers_in(text):
    return [list(map(int, line.split())) for line in text.splitlines()[1:]]


def pictures(text, flaw):
    """Baekjoon 1926: the number of regions of 1s, and the size of the largest."""
    grid = numbers_in(text)
    grid = [row[: len(grid)] for row in grid] if flaw == "scans-a-square" else grid
    sizes = [len(region) for region in regions(grid, [1])]
    if flaw == "lone-cell-is-zero":
        sizes = [size if size > 1 else 0 for size in sizes]
    if flaw == "depth-for-size":
        sizes = [1 + max(distances(grid, [min(each)], [1]).values()) for each in regions(grid, [1])]
    if flaw == "no-picture":
        return f"{len(sizes)}\n{max(sizes)}"
    return f"{len(sizes)}\n{max(sizes, key=str if flaw == 'compared-as-text' else int, default=0)}"


def campus(text, flaw):
    """Baekjoon 21736: how many people P the walker I can meet, or TT for none."""
    grid = text.split()[2:]
    (start,) = where(grid, "I")
    if flaw == "misses-the-first-column" and start[1] == 0:
        start = 0, 0
    steps = distances(grid, [start], "O" if flaw == "stops-at-people" else "OPI")
    ways = [
        sum(steps[other] < steps.get(cell, 1 << 30) for other in near(grid, cell) if other in steps)
        for cell in where(grid, "P")
    ]
    met = sum(ways if flaw == "marks-late" else map(bool, ways))
    return met if met or (ways and flaw == "zero-if-walled-off") else "TT"


def iceberg(text, flaw):
    """Baekjoon 2573: the years until the sea, 0, splits the ice, or 0 if it never does."""
    grid, heights = numbers_in(text), range(1, 11)
    for years in range(500):
        pieces = len(regions(grid, heights, flaw))
        if not pieces:
            return years if flaw == "melting-counts-as-a-split" else 0
        if pieces == 2 or (pieces > 2 and flaw != "exactly-two-pieces"):
            return years
        before = grid if flaw == "melts-in-place" else [row[:] for row in grid]
        for y, x in where(grid, heights):
            left = grid[y][x] - sum(before[v][u] == 0 for v, u in near(grid, (y, x)))
            grid[y][x] = left if flaw == "melts-below-zero" else max(0, left)
    return 0


def dry_land(text, flaw):
    """Baekjoon 2468: the most regions that any level of rain leaves dry."""
    grid, most = numbers_in(text), 0
    heights = {height for row in grid for height in row}
    first = {"always-rains": 1, "starts-at-the-lowest": min(heights)}.get(flaw, 0)
    for level in range(first, max(heights) - (flaw == "one-level-short")):
        count = len(regions(grid, range(level + 1, 101)))
        if flaw == "stops-at-the-first-peak" and count < most:
            break
        most = max(most, count)
    return most


def downhill(text, flaw):
    """Baekjoon 1520: the number of routes between the corners that go down at every step."""
    grid, ways = numbers_in(text), {(0, 0): 1}
    cells = list(product(range(len(grid)), range(len(grid[0]))))
    for y, x in (
        cells if flaw == "row-by-row" else sorted(cells, key=lambda at: -grid[at[0]][at[1]])
    ):
        for v, u in near(grid, (y, x), flaw):
            if grid[v][u] < grid[y][x] + (flaw == "level-steps"):
                ways[v, u] = ways.get((v, u), 0) + ways.get((y, x), 0)
    return ways.get(cells[-1], 0)


SOLVERS = {
    "2178": maze,
    "7576": tomatoes,
    "2667": estates,
    "10026": colours,
    "1012": cabbages,
    "1926": pictures,
    "21736": campus,
    "2573": iceberg,
    "2468": dry_land,
    "3055": flood,
    "2636": cheese,
    "1520": downhill,
}
SAMPLES = {
    "1926": "4 5\n1 1 0 1 1\n0 1 1 0 0\n0 0 0 0 0\n1 0 1 1 1\n",
    "21736": "3 5\nOOOPO\nOIOOX\nOOOXP\n",
    "2573": "4 6\n0 0 0 0 0 0\n0 2 4 5 3 0\n0 7 6 0 4 0\n0 0 0 0 0 0\n",
    "2468": "3\n6 8 2\n3 2 4\n7 9 5\n",
    "3055": "4 5\nD..X*\n.X..*\n...X.\nS....\n",
    "2636": "5 6\n0 0 0 0 0 0\n0 1 1 1 0 0\n0 1 1 1 1 0\n0 1 1 1 0 0\n0 0 0 0 0 0\n",
    "1520": "3 4\n9 8 6 5\n6 9 7 2\n4 4 3 1\n",
}

# These were devised after the generators. Each has about the fewest cells that can expose it.
MISTAKES = {
    "2178": {
        "right-and-down": 10,
        "never-up": 10,
        "depth-first": 10,
        "negative-index": 6,
        "last-cell-reached": 6,
        "byte-distance": 400,
    },
    "7576": {
        "first-source": 4,
        "source-by-source": 4,
        "walled-in-only": 4,
        "none-ripe-is-zero": 4,
        "all-ripe-is-minus-one": 4,
        "depth-first": 4,
        "negative-index": 6,
    },
    "2667": {
        "unsorted": 25,
        "sorted-as-text": 25,
        "set-of-sizes": 25,
        "lone-house-is-zero": 25,
        "diagonals": 25,
        "no-house": 25,
        "room-for-100": 225,
    },
    "10026": {
        "green-joins-blue": 4,
        "red-reaches-green-only": 4,
        "diagonals": 4,
        "negative-index": 9,
        "never-up": 9,
        "recursion-limit": 1024,
    },
    "1012": {
        "keeps-the-field": 4,
        "keeps-visited": 2,
        "keeps-the-count": 2,
        "clears-the-new-size": 4,
        "swapped": 2,
        "joins-as-it-reads": 3,
        "one-digit-count": 10,
    },
    "1926": {
        "no-picture": 1,
        "lone-cell-is-zero": 1,
        "depth-for-size": 3,
        "compared-as-text": 14,
        "scans-a-square": 2,
    },
    "21736": {
        "misses-the-first-column": 3,
        "stops-at-people": 3,
        "marks-late": 4,
        "zero-if-walled-off": 3,
    },
    "2573": {
        "exactly-two-pieces": 20,
        "melts-in-place": 15,
        "melts-below-zero": 15,
        "melting-counts-as-a-split": 9,
        "diagonals": 15,
    },
    "2468": {
        "always-rains": 1,
        "starts-at-the-lowest": 1,
        "one-level-short": 1,
        "stops-at-the-first-peak": 9,
    },
    "3055": {
        "one-spring": 6,
        "den-floods": 3,
        "tie-is-safe": 6,
        "water-crosses-rock": 6,
        "dry-is-wet-at-zero": 3,
    },
    "2636": {
        "holes-melt-too": 30,
        "diagonals": 30,
        "counts-twice": 9,
        "one-hour-has-no-count": 9,
    },
    "1520": {"never-up": 6, "right-and-down": 6, "row-by-row": 6, "level-steps": 2},
}


def answer(problem, flaw, text):
    return str(SOLVERS[problem](text, flaw))


def cases_in(text):
    """Yield the columns, the rows and the cabbages of each case of 1012."""
    lines = iter([tuple(map(int, line.split(" "))) for line in text.splitlines()])
    for _ in range(*next(lines)):
        cols, rows, count = next(lines)
        yield cols, rows, [next(lines) for _ in range(count)]
    assert next(lines, None) is None


def grid_in(text):
    return [line.split(" ") if " " in line else line for line in text.splitlines()[1:]]


def cells_in(problem, text):
    if problem == "1012":
        return sum(cols * rows for cols, rows, _ in cases_in(text))
    return sum(map(len, grid_in(text)))


def is_legal(problem, text):
    """By the problems' statements or, for a sample, by what the guide says is assumed."""
    if problem == "1012":
        return all(
            max(cols, rows) <= 50
            and 0 < len(cells) == len({*cells} & {*product(range(cols), range(rows))})
            for cols, rows, cells in cases_in(text)
        )
    header, least, most, letters = {
        "2178": ("{rows} {cols}", 2, 100, "01"),
        "7576": ("{cols} {rows}", 2, 1000, ["0", "1", "-1"]),
        "2667": ("{rows}", 5, 25, "01"),
        "10026": ("{rows}", 1, 100, "RGB"),
        "1926": ("{rows} {cols}", 1, 20, "01"),
        "21736": ("{rows} {cols}", 1, 20, "OXIP"),
        "2573": ("{rows} {cols}", 3, 24, "01234567"),
        "2468": ("{rows}", 1, 12, "123456789"),
        "3055": ("{rows} {cols}", 1, 20, ".X*SD"),
        "2636": ("{rows} {cols}", 3, 24, "01"),
        "1520": ("{rows} {cols}", 1, 16, "123456789"),
    }[problem]
    grid = grid_in(text)
    rows, cols, cells = len(grid), len(grid[0]), set().union(*grid)
    if not text.startswith(header.format(rows=rows, cols=cols) + "\n") or cells - {*letters}:
        return False
    if {*map(len, grid)} != {cols} or not least <= min(rows, cols) <= max(rows, cols) <= most:
        return False

    def has_a_rim():
        return all(0 < y < rows - 1 and 0 < x < cols - 1 for y, x in where(grid, "1234567"))

    return {
        "2178": lambda: grid[0][0] == "1" and maze(text, "none") > 0,
        "7576": lambda: cells != {"-1"},
        "1926": lambda: True,
        "1520": lambda: True,
        "21736": lambda: text.count("I") == 1,
        "2573": has_a_rim,
        "3055": lambda: text.count("S") == text.count("D") == 1,
        "2636": has_a_rim,
    }.get(problem, lambda: rows == cols)()
