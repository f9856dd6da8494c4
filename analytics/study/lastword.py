"""The study's chapter on the Last Word."""

from collections.abc import Iterator, Mapping

import numpy as np

from analytics.lastword import Advice, Summary, advise, parse_grid, score_move, summarize
from analytics.lastword.coaching.analysis import play_svg
from analytics.lastword.engine.players import STRATEGIES
from analytics.lastword.findings import report
from analytics.lastword.findings.statistics import RunCounts
from analytics.report.document import Block, Figure, Paragraph, Table
from analytics.sim.statistics import Estimate, Ratio, by_pair, number, percent, share_cell, sign
from analytics.sim.store.run import Run
from analytics.study.runs import StudyRuns
from analytics.study.sections import Chapter, Section, win_rate_chart
from analytics.support.context import note
from analytics.support.text import counted, listed

_START = "FAS/TEN/SEA"
_OPENING = "I@c5"
_OTHER_OPENINGS = ("T@g4", "P@g4")  # the article's moves for 12 and 9 points
_DEEPER = 100  # the opening is searched with so many times the budget of the strong player

_DEFICITS = (50, 100, 250, 500)
_LARGE = 250
_TURNS = (10, 30, 50)
_GREEDY, _STRONG = "Both greedy", "Both strong"

_SECOND_METHOD = (
    "The tests replay simulated games by a plain scorer, and get the same scores. The rates of winning "
    "have no second method."
)

_TITLE = "The Last Word"
_READING = (
    "A new letter may touch an old one at a corner, as in Sackson's diary; the article does not say. A word "
    "may be any unbroken stretch that holds the new letter, which the article's examples need. The words are "
    "those of Kevin Atkinson's SCOWL, and their frequencies are from Robyn Speer's wordfreq."
)


def puzzle() -> Section:
    opening = score_move(_START, _OPENING)
    advice = advise(_START, after=_OPENING, rank="points", top=0)
    best = [move for move in advice.moves if move.rank == 1]
    words = " × ".join(word.word for word in best[0].words)
    blocks: list[Block] = [
        Paragraph(
            f"The article starts from {_START}, and its first player adds the I in c5, for {opening.score} "
            "points. The puzzle is to find a reply worth 24. With our words, the most that a reply scores is "
            f"{best[0].score}, and {counted(len(best), 'move')} score that."
        ),
        Figure(
            play_svg(advice.grid, best[0]),
            f"One answer to the puzzle, {best[0].move}. The new letter is gold, and the shaded letters "
            f"rearrange into {words}, whose lengths multiply to {best[0].score}.",
        ),
    ]
    return Section(
        "Henle's puzzle",
        f"The best reply in Henle's puzzle scores {best[0].score} points, which is consistent "
        "with his account.",
        blocks,
        "The tests compare the scorer with a plain one on seeded grids. We chose the rule on stretches to "
        "fit the article's examples, so those scores are no test of it.",
    )


def best_opening(budget: int) -> Section:
    note("The Last Word: searching the article's opening")
    answers = [advise(_START, move=move, budget=budget, top=1) for move in (_OPENING, *_OTHER_OPENINGS)]
    strongest, [his, twelve, nine] = (
        answers[0].moves[0],
        [each.your_move for each in answers if each.your_move],
    )
    rows = {
        move.move: [
            str(move.move),
            move.scoring,
            str(move.score),
            str(move.reply.move),
            str(move.reply.score),
            str(move.cost),
        ]
        for move in (strongest, his, twelve, nine)
        if move.reply
    }
    blocks: list[Block] = [
        Paragraph(
            f"No first move scores more than {_OPENING}, but a move also decides what the opponent can make. "
            f"The engine searched {budget:,} positions for the strongest. A move's cost is the lead that it "
            "expects to give up against that one. Beside the totals of a whole game, in the table on going "
            "first, any cost here is slight."
        ),
        Table(
            ["Move", "Words", "Score", "Expected reply", "Its score", "Cost"],
            list(rows.values()),
            "llrlrr",
            "The engine's choice, and the article's three first moves.",
        ),
    ]
    verdict = f"costs {counted(his.cost, 'point')} against {strongest.move}" if his.cost else "is the best"
    return Section(
        "The best opening",
        f"By the engine's estimate, the article's opening {_OPENING} {verdict}; its {twelve.score}-point "
        f"move costs {twelve.cost}, and its {nine.score}-point move {nine.cost}.",
        blocks,
        "None. The search is selective and stops long before the game's end, so these are estimates with no "
        "interval, and a deeper one may change their order.",
    )


def comebacks(run: Run) -> dict[int, Ratio]:
    """For each deficit: of the games in which a player first trails by so much, those that the player wins.

    Scores are compared when both have had as many moves, and the game is not yet over.
    """
    moves = run.table("moves", ["game", "turn", "player", "score"])
    moves["lead"] = moves.score.where(moves.player == 1, -moves.score).groupby(moves.game).cumsum()
    by_game = moves.groupby("game")
    margins = by_game.lead.last()
    level = moves[(moves.turn % 2 == 0) & (moves.turn < by_game.turn.transform("max"))]
    ratios = {deficit: Ratio() for deficit in _DEFICITS}
    for deficit, ratio in ratios.items():
        first = level[level.lead.abs() >= deficit].groupby("game").lead.first()
        leads = first.reindex(margins.index, fill_value=0).to_numpy()
        ratio.add(2 * by_pair(leads * margins.to_numpy() < 0), 2 * by_pair(leads != 0))
    return ratios


def catching_up(equals: Mapping[str, Run]) -> Section:
    by_turn = {name: RunCounts(equals[name]).by_turn[0] for name in (_GREEDY, _STRONG)}
    growth = [
        listed(
            [f"{means[turn].estimate().estimate:,.0f} at turn {turn}" for turn in _TURNS if means[turn].count]
        )
        for means in by_turn.values()
    ]
    wins = {name: comebacks(run) for name, run in equals.items()}
    blocks: list[Block] = [
        Paragraph(
            "The article says that a player far behind can “catch up quickly”. Scores are products, so they "
            f"grow as the lines fill. A greedy player's move averages {growth[0]}. Between strong players "
            f"a move averages {growth[1]}."
        ),
        report.scores_figure(by_turn),
        Table(
            ["Points behind", *wins],
            [[f"{gap:,}", *(share_cell(each[gap]) for each in wins.values())] for gap in _DEFICITS],
            caption="How often the first player to fall so far behind goes on to win. Scores are compared "
            "when both have had as many moves, and the game is not yet over. It is then the first mover's "
            "turn, so a small deficit may be less than the move to come.",
        ),
    ]
    return Section(
        "Catching up",
        f"A player who falls {_LARGE} points behind still wins {share_cell(wins[_GREEDY][_LARGE])} of games "
        f"between greedy players, and {share_cell(wins[_STRONG][_LARGE])} between strong ones.",
        blocks,
        _SECOND_METHOD,
    )


def _positions(run: Run, budget: int) -> Iterator[tuple[int, Advice]]:
    """Each position of each game, with the advice of the engine that played it."""
    starts = run["games"].set_index("game").start
    for game, moves in run["moves"].groupby("game"):
        grid = parse_grid(starts[game])
        totals = {1: 0, 2: 0}
        for move in moves.itertuples():
            scores = (totals[move.player], totals[3 - move.player])
            yield game, advise(grid, scores=scores, budget=budget, top=1)
            grid = grid.after(score_move(grid, f"{move.letter}@{move.cell}").move)
            totals[move.player] += move.score


def top_scoring(run: Run, budget: int) -> Section:
    note(f"The Last Word: judging every position of {counted(run.count, 'game')}")
    positions, agreements, costs, forgone = np.zeros((4, run.count), int)
    for game, advice in _positions(run, budget):
        if advice.strongest and advice.top_scoring:
            positions[game] += 1
            agreements[game] += advice.strongest.score == advice.top_scoring.score
            costs[game] += advice.top_scoring.cost or 0
            forgone[game] += advice.top_scoring.score - advice.strongest.score

    def per_position(amounts: np.ndarray) -> Ratio:
        ratio = Ratio()
        ratio.add(2 * by_pair(amounts), 2 * by_pair(positions))
        return ratio

    text = (
        f"The strong engine searches {budget:,} positions a move here, and values unfinished games by "
        f"weights fitted on its own play. We gave it all {positions.sum():,} positions of "
        f"{counted(run.count, 'game')} that it played against itself. On average its choice scores "
        f"{number(per_position(forgone).mean())} points less than the most that it could, because a high "
        "score usually lengthens a line for the opponent. The cost is the engine's own estimate of the "
        "lead given up, and any engine overrates the move that it chose, so read it as an upper figure."
    )
    return Section(
        "The top-scoring move",
        f"The strongest move is a top-scoring one in {share_cell(per_position(agreements))} of positions, "
        f"and taking the top score regardless costs {number(per_position(costs).mean())} points a move.",
        [Paragraph(text)],
        "These figures have none. The matches below show, by results alone, that the engine's choices win.",
    )


def edge(first_mover_wins: Estimate) -> str:
    return {1: "has an edge", 0: "has no clear edge", -1: "has a handicap"}[sign(first_mover_wins, 0.5)]


def _words(summary: Summary, player: int) -> str:
    return f"{summary.settings['players'][player]['words']:,}"


def going_first(equals: Mapping[str, Run]) -> Section:
    matches = {name: summarize(run) for name, run in equals.items()}
    greedy, _, strong_rate = (each.first_mover_win_rate for each in matches.values())
    rows = [
        [name, percent(each.first_mover_win_rate), number(each.mean_scores[0], 0), number(each.mean_moves)]
        for name, each in matches.items()
    ]
    table = Table(
        ["Players", "First mover wins", "A player's score", "Moves in a game"],
        rows,
        caption="Matches between equals.",
    )
    return Section(
        "Going first",
        f"Between strong players the first mover {edge(strong_rate)}, winning {percent(strong_rate)} of "
        f"games, against {percent(greedy)} between greedy ones.",
        [table],
        _SECOND_METHOD,
    )


def looking_ahead(study: StudyRuns) -> Section:
    scale = study.scale
    matches = {
        "Greedy against random": study.play_lastword("greedy,random", scale.games),
        "One move against greedy": study.play_lastword("lookahead:1,greedy", scale.games),
        "Two moves against greedy": study.play_lastword("lookahead,greedy", scale.searched_games),
        "Three moves against two": study.play_lastword("lookahead:3,lookahead", scale.deep_games),
        "Strong against three moves": study.play_lastword(
            f"{scale.strong},lookahead:3", scale.strong_games // 5
        ),
    }
    rates = {name: summarize(run).win_rate for name, run in matches.items()}
    blocks: list[Block] = [
        Paragraph(
            "A player who looks one move ahead is greedy but for one thing: it ends the game when that wins, "
            "and not when that loses. Two moves ahead, a player also asks what each letter gives the "
            "opponent. Every search tries only promising moves, so none of this is perfect play."
        ),
        win_rate_chart(rates, "How often the first-named player, who looks further, wins."),
    ]
    return Section(
        "Looking ahead",
        "Looking two moves ahead beats greedy play in "
        f"{percent(rates['Two moves against greedy'])} of games.",
        blocks,
        _SECOND_METHOD,
    )


def vocabulary(study: StudyRuns) -> Section:
    scale = study.scale
    greedy = [summarize(study.play_lastword(f"greedy:zipf{zipf},greedy", scale.games)) for zipf in (1, 2, 3)]
    searching = [
        summarize(study.play_lastword(f"lookahead:zipf{zipf},greedy", scale.searched_games))
        for zipf in (1, 2)
    ]
    rates = {f"{_words(each, 0)} words, greedy": each.win_rate for each in greedy}
    rates |= {f"{_words(each, 0)} words, two moves": each.win_rate for each in searching}
    blocks: list[Block] = [
        Paragraph(
            "We took the rarest words from one player, by their frequency in English text. "
            f"{report.VOCABULARY}"
        ),
        win_rate_chart(
            rates,
            f"Smaller vocabularies against a greedy player who knows all {_words(greedy[0], 1)} words.",
        ),
    ]
    return Section(
        "Vocabulary",
        f"A greedy player who knows only the commonest {_words(greedy[1], 0)} of {_words(greedy[1], 1)} "
        f"words wins {percent(greedy[1].win_rate)} of games against one who knows them all.",
        blocks,
        _SECOND_METHOD,
    )


def chapter(study: StudyRuns) -> Chapter:
    opening: list[Block] = [
        Paragraph(f"{report.GAME} {report.RULES['henle']}"),
        Paragraph(
            f"{STRATEGIES['greedy'].description} Games are played in pairs from one start, whose letters "
            "are drawn by their frequency in English, and each player moves first once. A draw counts as "
            "half a win."
        ),
    ]
    scale = study.scale
    equals = {
        _GREEDY: study.play_lastword("greedy,greedy", 5 * scale.games),  # going first is a slight edge
        "Both two moves ahead": study.play_lastword("lookahead,lookahead", scale.searched_games),
        _STRONG: study.play_lastword(f"{scale.strong},{scale.strong}", scale.strong_games),
    }
    sections = [
        puzzle(),
        best_opening(_DEEPER * scale.strong_budget),
        top_scoring(equals[_STRONG].first(scale.judged_games), scale.strong_budget),
        looking_ahead(study),
        going_first(equals),
        catching_up(equals),
        vocabulary(study),
    ]
    return Chapter(_TITLE, opening, sections, {_TITLE: _READING})
