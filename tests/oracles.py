"""The rules, stated naively. Nothing here comes from the package, and nothing here is quick.

A game is a start state and a function from a state and a move to a state, "won" or "lost".
"""

from collections import Counter, deque

DELTAS = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}


def where(grid, letters):
    return [(y, x) for y, row in enumerate(grid) for x, cell in enumerate(row) if cell in letters]


def cell_at(grid, y, x):
    return grid[y][x] if 0 <= y < len(grid) and 0 <= x < len(grid[0]) else None


def coins(grid):
    def step(state, move):
        dy, dx = DELTAS[move]
        left = [
            (y, x) if grid[y + dy][x + dx] == "#" else (y + dy, x + dx)
            for y, x in state
            if cell_at(grid, y + dy, x + dx)
        ]
        return ("lost", "won", tuple(sorted(left)))[len(left)]

    return tuple(where(grid, "o")), step


def marbles(grid):
    """Every marble creeps one cell at a time, until none can."""

    def step(state, move):
        dy, dx = DELTAS[move]
        board, moved = dict(state), True
        while moved:
            moved = False
            for y, x in list(board):
                ahead = cell_at(grid, y + dy, x + dx)
                if ahead in (None, "#") or (y + dy, x + dx) in board:
                    continue
                colour, moved = board.pop((y, x)), True
                if ahead != "O":
                    board[y + dy, x + dx] = colour
                elif colour == "B":
                    return "lost"
        return frozenset(board.items()) if "R" in board.values() else "won"

    return frozenset(((y, x), grid[y][x]) for y, x in where(grid, "RB")), step


def walls(grid, breaks=1, start=(0, 0), goal=None):
    goal = (len(grid) - 1, len(grid[0]) - 1) if goal is None else goal

    def step(state, move):
        y, x = state[0] + DELTAS[move][0], state[1] + DELTAS[move][1]
        left = state[2] - (cell_at(grid, y, x) == "1")
        if cell_at(grid, y, x) is None or left < 0:
            return "lost"
        return "won" if (y, x) == goal else (y, x, left)

    return "won" if start == goal else (*start, breaks), step


def explore(game):
    """Each reachable state, with the alphabetically first of the shortest ways to it."""
    start, step = game
    seen, queue = {start}, deque([(start, "")])
    while queue:
        state, moves = queue.popleft()
        yield state, moves
        for move in sorted(DELTAS) if state not in ("won", "lost") else ():
            after = step(state, move)
            if after not in seen:
                seen.add(after)
                queue.append((after, moves + move))


def solve(game, max_moves=None):
    found = next((moves for state, moves in explore(game) if state == "won"), None)
    return None if found and max_moves is not None and len(found) > max_moves else found


def play(game, moves):
    state, step = game
    for move in moves:
        state = state if state in ("won", "lost") else step(state, move)
    return {"won": "solved", "lost": "lost"}.get(state, "open")


def count_solutions(game):
    best = solve(game)
    ways = Counter([game[0]])
    for _ in best or "":
        after = Counter()
        for state, count in ways.items():
            for move in DELTAS if state != "lost" else ():
                after[game[1](state, move)] += count
        ways = after
    return ways["won"]


def analyze(game):
    states = [state for state, _ in explore(game) if state not in ("won", "lost")]
    best = solve(game)
    dead = sum(solve((state, game[1])) is None for state in states)
    return best and len(best), count_solutions(game), len(states), dead


def hardest(rules, grid, pieces):
    """Solve every placement. The first of the longest wins, as rows."""
    layout = [["." if cell in pieces else cell for cell in row] for row in grid]
    best, longest = None, 0
    for a in where(layout, "."):
        for b in where(layout, "."):
            placed = [row[:] for row in layout]
            placed[a[0]][a[1]], placed[b[0]][b[1]] = pieces
            if a != b and len(moves := solve(rules(placed)) or "") > longest:
                best, longest = ["".join(row) for row in placed], len(moves)
    return best


def fewest_breaks(grid, breaks, start, goal):
    """The first route as short as the best, under the least allowance that has one."""
    routes = [solve(walls(grid, allowed, start, goal)) for allowed in range(breaks + 1)]
    return min((route for route in routes if route is not None), key=len, default=None)


def distances(grid, breaks, sources):
    field = [[-1] * len(grid[0]) for _ in grid]
    for source in sources:
        for state, moves in explore(walls(grid, breaks, source, goal="nowhere")):
            if state != "lost" and not 0 <= field[state[0]][state[1]] <= len(moves):
                field[state[0]][state[1]] = len(moves)
    return field
