"""The study at a tiny scale. The article's claims have their own tests, so three stand in for them here."""

from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

from analytics import __version__, bowling, lastword
from analytics.boards import CuttingCorners, HoldThatLine, Springerle
from analytics.boards.article import Article
from analytics.boards.article.claims import ArticleClaim, GameClaims
from analytics.bowling.coaching import target
from analytics.bowling.engine.value_tables import value_table
from analytics.bowling.findings.statistics import measure_hardness
from analytics.report.document import Bullets, Heading, Paragraph, Table
from analytics.sim.statistics import Estimate, one_in
from analytics.sim.store.run import open_run
from analytics.study import boards, paper
from analytics.study.bowling import twelve_in_a_row
from analytics.study.lastword import comebacks, edge
from analytics.study.runs import Scale, StudyRuns
from analytics.study.sections import Chapter
from tests.report.reading import Page, has_broken_number, words_of

TINY = Scale(
    best_deals=300,
    deals=200,
    rated_deals=300,
    roughness=100,
    target_games=4,
    games=20,
    searched_games=10,
    deep_games=4,
    strong_games=10,
    strong_budget=200,
    judged_games=4,
    most_dots=9,
    springerle_side=2,
    largest_boards=False,
)
ARTICLE = Article(
    [
        GameClaims(game(), [ArticleClaim(f"A claim on {game.name}.", "confirmed", "It holds.")], [])
        for game in (HoldThatLine, CuttingCorners, Springerle)
    ]
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("study")


@pytest.fixture(scope="module")
def study(folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setattr(boards, "check_article", lambda quick: ARTICLE)
        patch.setattr(target, "SAMPLE_GAMES", 200)
        target._tails.cache_clear()
        made = paper.document(StudyRuns(TINY, {"workers": 1}))
        target._tails.cache_clear()
        return made


@pytest.fixture
def run(study, folder):
    return lambda name: open_run(folder / "runs" / f"{name}-seed1969")


def test_findings_come_first_and_cover_every_game(study):
    headings = [block.text for block in study.blocks if isinstance(block, Heading) and block.level == 1]
    assert (headings[0], headings[-3:]) == ("Findings", ["Our readings of the rules", "Method", "References"])
    front = replace(study, blocks=study.blocks[: study.blocks.index(Heading(headings[1]))])
    *_, readings, _, _ = (block for block in study.blocks if isinstance(block, Bullets))
    for game in ("Bowling Solitaire", "The Last Word", "Hold That Line", "Cutting Corners", "Springerle"):
        assert game in words_of(front)
        assert f"{game}." in readings.leads
    assert not has_broken_number(study)


def test_no_placeholder_is_left_unfilled(study):
    assert not set("{}") & set(words_of(study))
    assert "One answer to the puzzle, D@c4." in words_of(study)


def test_bowling_figures_are_those_of_the_runs(study, run):
    def scores(name):
        return run(f"bowling-{name}")["games"].score

    best, text = scores("henle-optimal"), words_of(study)
    assert f"Perfect play averages {float(value_table(bowling.Rules()).expected(1, 0)):.2f} (" in text
    assert f"on other deals, average {best.mean():.1f} (" in text
    assert f"hidden cards cost {(scores('henle-clairvoyant') - best).mean():.1f} (" in text
    assert f"the most pins averages {scores('henle-greedy').mean():.1f} (" in text
    assert f"fits on a page {scores('henle-expert').mean():.1f} (" in text
    strike = measure_hardness(run("bowling-henle-optimal"), TINY.rated_deals).chance().estimate
    assert f"played for a strike, is {one_in(Estimate(strike**12, None, None))} (" in text


def test_a_house_rule_is_valued_by_the_estimator_and_kept(study, monkeypatch):
    monkeypatch.setattr(bowling, "solve", None)  # so the value must come from the cache
    value = StudyRuns(TINY).value_bowling(bowling.Rules.of(balls=2))
    assert value.low < 192.3 < value.high
    gap = float(value_table(bowling.Rules()).expected(1, 0)) - value.estimate
    assert f"third ball is worth {gap:z.1f} (".replace("-", "−") in words_of(study)


def test_a_comeback_is_a_win_by_the_first_player_to_trail_by_so_much(run):
    played = run("lastword-henle-standard-greedy-vs-greedy")
    results = []
    for _, moves in played["moves"].groupby("game"):
        leads = [0]
        for move in moves.itertuples():
            leads.append(leads[-1] + (move.score if move.player == 1 else -move.score))
        results += [lead * leads[-1] < 0 for lead in leads[:-1:2] if abs(lead) >= 250][:1]
    found = comebacks(played)[250]
    assert (found.amount, found.cases) == (sum(results), len(results))
    assert 0 < sum(results) < len(results)


def test_the_citation_names_this_version(study):
    assert study.subtitle.endswith(__version__)
    citation = (Path(__file__).parents[2] / "CITATION.cff").read_text(encoding="utf-8")
    assert f"\nversion: {__version__}\n" in citation


def test_each_section_opens_with_its_finding_and_names_its_second_method(study):
    chapters = [
        at for at, block in enumerate(study.blocks) if isinstance(block, Heading) and block.level == 1
    ]
    front, body = study.blocks[: chapters[1]], study.blocks[chapters[1] : chapters[-3]]
    findings = [item for block in front if isinstance(block, Bullets) for item in block.items]
    starts = [at for at, block in enumerate(body) if isinstance(block, Heading) and block.level == 2]
    assert [body[at + 1] for at in starts] == [Paragraph(finding) for finding in findings]
    checks = [block for block in body if isinstance(block, Bullets) and block.leads == ["Second method."]]
    assert len(checks) == len(findings) == 19


def test_last_word_figures_are_those_of_the_runs(study, run):
    searching = lastword.summarize(run("lastword-henle-standard-lookahead-vs-greedy"))
    assert f"two moves ahead beats greedy play in {searching.win_rate:.1%}" in words_of(study)


def test_board_figures_are_solved(study):
    text = words_of(study)
    assert (
        "won by the first player, and Cutting Corners, in our reading, by the second, by 2 regions." in text
    )
    assert (
        "Of the 4 sizes of Hold That Line that we solved, up to 9 dots, the first player wins all but 2x2"
        in text
    )
    assert "A claim on springerle." in text


def test_every_run_is_listed(study, folder):
    *_, table = (block for block in study.blocks if isinstance(block, Table))
    listed = {name for name, _ in table.rows}
    assert listed == {path.name for path in (folder / "runs").iterdir()}


def test_a_run_that_is_there_is_used_as_it_is(study, folder, monkeypatch):
    monkeypatch.chdir(folder)
    before = {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
    assert StudyRuns(TINY).play_bowling("again", TINY.deals).count == 20
    assert {path: path.stat().st_mtime_ns for path in folder.rglob("*")} == before


def test_the_default_simulation_is_the_studys_run_of_optimal_play(cli):
    made = cli("simulate", "bowling", "--deals", 50, "--json").json
    run = StudyRuns(TINY).play_bowling("optimal play", 50)
    assert bowling.summarize(run).to_json() == made
    assert list(Path("runs").iterdir()) == [run.path]


def test_odds():
    assert one_in(twelve_in_a_row(Estimate(0.5, 0.49, 0.51))) == "1 in 4,100 (3,200 to 5,200)"
    assert one_in(Estimate(0, 0, 0.004)) == "under 1 in 250"


@pytest.mark.parametrize(
    ("rate", "words"),
    [((0.6, 0.55, 0.65), "an edge"), ((0.52, 0.49, 0.55), "no clear edge"), ((0.4, 0.3, 0.45), "a handicap")],
)
def test_an_edge_is_claimed_only_beyond_the_interval(rate, words):
    assert edge(Estimate(*rate)).endswith(words)


@pytest.fixture
def no_games(monkeypatch):
    for game in (paper.bowling, paper.lastword, paper.boards):
        monkeypatch.setattr(game, "chapter", lambda study: Chapter("A game", [], [], {}))


@pytest.mark.parametrize(("flags", "name"), [([], "study"), (["--quick"], "study-quick")])
def test_the_quick_study_has_its_own_name_and_says_what_it_is(cli, no_games, flags, name):
    assert cli("study", *flags, "--format", "html", "--json").json == {"files": [f"reports/{name}.html"]}
    text = Page(Path(f"reports/{name}.html").read_text("utf-8")).text
    assert ("This is the quick study" in text) == bool(flags)
    assert "Jim Henle" in text


def test_the_study_has_assets(cli, no_games):
    assert "3 files of figures and data in paper" in cli("study", "--format", "html", "--assets", "paper").out
    assert list(pd.read_csv("paper/study-table-01.csv")) == ["Run", "Games or boards"]


def test_a_bad_folder_is_refused_before_any_game_is_played(cli):
    Path("file").touch()
    outcome = cli("study", "--out", "file")
    assert (outcome.code, outcome.err) == (2, "Error: Cannot write to file: it is a file, not a folder.\n")
    assert not Path("runs").exists()


def test_ctrl_c_says_how_to_go_on(cli, monkeypatch):
    def interrupted(*args, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr(bowling, "simulate", interrupted)
    outcome = cli("study")
    assert outcome.code == 130
    assert outcome.err.endswith("Stopped. The same command resumes the study.\n")
