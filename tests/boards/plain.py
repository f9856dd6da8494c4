"""The three games and their search again, written from the rules in the slowest and plainest way."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise, product


def random_game(game, seed):
    """Every position of one game played at random."""
    rng, positions = random.Random(seed), [game.after()]
    while not positions[-1].over:
        positions.append(positions[-1].play([rng.choice(positions[-1].moves)]))
    return positions


@cache
def minimax(game, state):
    values = [minimax(game, game.play(state, move)) for move in game.legal_moves(state)]
    return (min if game.mover(state) else max)(values) if values else game.outcome(state)


def endings(game, state, depth=0):
    """The length and the outcome of every game from a state."""
    moves = game.legal_moves(state)
    if not moves:
        return Counter([(depth, game.outcome(state))])
    return sum((endings(game, game.play(state, move), depth + 1) for move in moves), Counter())


def components(items, joined):
    groups = []
    for item in items:
        near = [group for group in groups if any(joined(item, other) for other in group)]
        groups = [group for group in groups if group not in near] + [{item}.union(*near)]
    return groups


# Hold That Line


def dot(name):
    return ord(name[0]) - ord("a"), int(name[1:]) - 1


def meetings(a, b, c, d):
    """How far along ab, from 0 to 1, it meets cd: at one point, or from one point to another."""
    (px, py), (qx, qy), (rx, ry) = ((v[0] - u[0], v[1] - u[1]) for u, v in ((a, b), (c, d), (a, c)))
    if determinant := px * qy - py * qx:
        s, t = Fraction(rx * qy - ry * qx, determinant), Fraction(rx * py - ry * px, determinant)
        return [s] if 0 <= s <= 1 and 0 <= t <= 1 else []
    if rx * py - ry * px:
        return []
    low, high = sorted(Fraction((x - a[0]) * px + (y - a[1]) * py, px * px + py * py) for x, y in (c, d))
    return [max(low, 0), min(high, 1)] if low <= 1 and high >= 0 else []


def lines(size, any_slope, history):
    columns, rows = map(int, size.split("x"))
    names = [f"{chr(ord('a') + x)}{y + 1}" for y in range(rows) for x in range(columns)]
    drawn = [move.split("-") for move in history]
    ends = [name for name, uses in Counter(name for line in drawn for name in line).items() if uses == 1]

    def allowed(a, b):
        dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
        met = [where for c, d in drawn for where in meetings(a, b, dot(c), dot(d))]
        return (any_slope or dx == dy or dx * dy == 0) and not any(met)

    pairs = product(ends, names) if drawn else combinations(names, 2)
    return {f"{a}-{b}" for a, b in pairs if a != b and allowed(dot(a), dot(b))}


# Cutting Corners, in the unit square. A new bend goes half way between its neighbours, and never moves.


def ell(earlier, move):
    """The level arm and the upright arm, each from the bend."""
    bend = []
    for axis, rank in enumerate(map(int, move[2:].split(","))):
        marks = sorted([0, 1, *(level[0][axis] for level, _ in earlier)])
        bend.append(Fraction(marks[rank - 1] + marks[rank], 2))
    x, y = bend
    return ((x, y), (int(move[1] == "E"), y)), ((x, y), (x, int(move[0] == "N")))


def ells(history):
    drawn = []
    for move in history:
        drawn.append(ell(drawn, move))
    return drawn


def cuts(either_end, history):
    drawn, legal = ells(history), set()
    turn, ranks = len(drawn), range(1, len(drawn) + 2)
    for ns, we, x, y in product("NS", "WE", ranks, ranks):
        move = f"{ns}{we}{x},{y}"
        arms = ell(drawn, move)
        crossed = [n for n, old in enumerate(drawn) for a, b in product(arms, old) if meetings(*a, *b)]
        enemy_ends = [side in ("SE", "NW")[turn % 2] for side in (ns, we)]
        meets = any(n % 2 != turn % 2 for n in crossed) or (any if either_end else all)(enemy_ends)
        if len(crossed) == turn and meets:
            legal.add(move)
    return legal


def region_leads(history):
    """Blue sides less red sides, for each region. A side is a run of walls that face one way."""
    edges = [(((0, 0), (0, 1)), 1), (((0, 1), (1, 1)), 1), (((0, 0), (1, 0)), -1), (((1, 0), (1, 1)), -1)]
    strokes = edges + [(arm, (-1) ** n) for n, arms in enumerate(ells(history)) for arm in arms]
    xs, ys = (sorted({point[axis] for stroke, _ in strokes for point in stroke}) for axis in (0, 1))
    walls = {}  # in doubled ranks, so that a cell has two odd coordinates and a wall has one
    for stroke, colour in strokes:
        (x, y), (u, v) = sorted((2 * xs.index(x), 2 * ys.index(y)) for x, y in stroke)
        walls |= dict.fromkeys(product(range(x, u + 1), range(y, v + 1)), colour)
    cells = product(range(1, 2 * len(xs) - 1, 2), range(1, 2 * len(ys) - 1, 2))

    def adjacent(a, b):
        return abs(a[0] - b[0]) + abs(a[1] - b[1]) == 2

    def lead(region):
        total = 0
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            facing = [(x + dx, y + dy) for x, y in region if (x + dx, y + dy) in walls]
            along = 0 if dx else 1
            sides = components(facing, lambda a, b, along=along: adjacent(a, b) and a[along] == b[along])
            total += sum(walls[min(side)] for side in sides)
        return total

    def joined(a, b):
        return adjacent(a, b) and ((a[0] + b[0]) // 2, (a[1] + b[1]) // 2) not in walls

    return sorted(map(lead, components(cells, joined)))


# Springerle


def triangles(board):
    found = {}
    for y, row in enumerate(board.split("/")):
        for x, cut in enumerate(row):
            ring = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
            cell = f"{chr(ord('a') + x)}{y + 1}"
            if cut == "x":
                for part, edge in zip("NESW", pairwise([*ring, ring[0]]), strict=True):
                    found[cell + part] = {*edge, (x + 0.5, y + 0.5)}
            else:
                for part, far in {"b": {"NE": 3, "SW": 1}, "f": {"NW": 2, "SE": 0}}[cut].items():
                    found[cell + part] = set(ring) - {ring[far]}
    return found


def springerle(board, vertex_touch, history):
    """The legal moves, and the outcome if there are none."""
    corners, size = triangles(board), board.count("/") + 1
    held = [[move for move in history[player::2] if move != "pass"] for player in (0, 1)]

    def reaches(name, axis, side):
        return sum(point[axis] == side for point in corners[name]) >= (1 if vertex_touch else 2)

    for own, outcome in zip(held, (1, -1), strict=True):
        for group in components(own, lambda a, b: corners[a] & corners[b]):
            if all(any(reaches(name, *side) for name in group) for side in product((0, 1), (0, size))):
                return set(), outcome
    empty = set(corners) - set(history)
    free = [{name for name in empty if all(len(corners[name] & corners[o]) < 2 for o in own)} for own in held]
    return (free[len(history) % 2] or {"pass"}, None) if any(free) else (set(), 0)
