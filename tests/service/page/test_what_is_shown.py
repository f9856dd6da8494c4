"""Boards, rules and answers: the right thing, in a player's words, and in view."""

import re

import pytest
from playwright.sync_api import expect

from analytics import bowling, lastword
from analytics.api import new_match
from tests.service.page.users import NOTATION
from tests.service.support import PINS, TOPS

FIGURES = "More moves, and the figures"
JARGON = re.compile(r"\b(Henle|Seed|Greedy|Lookahead|Zipf|Normal|bbb|a ten|the article|unsolved)\b", re.I)
LESSONS = {
    "bowling": "20 cards.*three balls scores 10, with no bonus.*tenth frame",
    "lastword": "Multiply",
    "hold-that-line": "drew last loses",
    "cutting-corners": "must also cross an enemy L",
    "springerle": "you must pass",
}
BOARD = ".stage :is(.lane, .grid, .board)"


def visit(user, game, **query):
    user.visit(game if game in ("bowling", "lastword") else "boards", game=game, seed=7, **query)


@pytest.mark.parametrize("game", LESSONS)
def test_the_board_comes_first_then_the_answer_and_the_rest_on_request(phone, game):
    visit(phone, game)
    expect(phone.page.locator(BOARD)).to_be_in_viewport(ratio=0.99)
    phone.press("Hints")
    expect(phone.page.locator(BOARD)).to_be_in_viewport(ratio=0.99)
    assert phone.page.locator(".stage :is(.marked, .proposed, .hinted)").count()
    assert phone.page.locator(".hints li").count() <= 4
    expect(phone.page.locator(".hints .reason")).to_have_count(1)
    expect(phone.page.locator(".moves table, .target text")).to_have_count(0)
    phone.press(FIGURES, phone.page.locator(".lesson summary"))
    expect(phone.page.locator(".lesson")).to_contain_text(re.compile(f"Aim.*Example.*{LESSONS[game]}"))
    phone.check_width()
    phone.press("New game", "Rules and options")
    for unwanted in (NOTATION, JARGON):
        assert not unwanted.search(phone.page.locator("main").inner_text().replace("Jim Henle", ""))


def test_the_board_is_the_largest_thing_on_a_desktop(user):
    for game in LESSONS:
        visit(user, game, hints=1)
        stage, side = (user.page.locator(part).bounding_box() for part in (".stage", ".side"))
        assert stage["width"] > 1.5 * side["width"]
        expect(user.page.locator(".stage")).to_be_in_viewport(ratio=0.99)


def test_the_page_follows_the_dark_theme(user):
    def paper():
        colour = user.page.evaluate("getComputedStyle(document.body).backgroundColor")
        return max(map(int, re.findall(r"\d+", colour)))

    user.visit("bowling", seed=7)
    light = paper()
    user.page.emulate_media(color_scheme="dark")
    dark = paper()
    user.page.emulate_media(color_scheme="light")
    assert dark < 50 < 200 < light


def test_a_move_is_drawn_while_the_engine_thinks(user):
    visit(user, "springerle")
    with user.kept_waiting("library/new/springerle"):
        user.key("b2NE").dispatch_event("click")
        expect(user.page.locator(".stage .made .area.first")).to_be_visible()
        expect(user.prompt).to_contain_text("thinking")
    visit(user, "lastword")
    with user.kept_waiting("library/new/lastword"):
        user.cell("c5").press("e")
        expect(user.cell("c5")).to_have_value("E")
    assert len(user.match.moves) == 2


@pytest.mark.parametrize("game", ["bowling", "lastword", "springerle"])
def test_a_tap_on_a_listed_move_shows_it_before_it_is_played(phone, game):
    visit(phone, game, hints=1)
    phone.press(phone.page.locator(".hints button").nth(1))
    expect(phone.page.locator(BOARD)).to_be_in_viewport(ratio=0.99)
    expect(phone.button("Undo")).to_be_disabled()
    phone.press("Play this move")
    expect(phone.button("Undo")).to_be_enabled()


def test_bowling_plays_are_in_words_and_equal_ones_are_one_row(user):
    moves = new_match("bowling", seed=7).hint().to_json()["moves"]
    user.visit("bowling", seed=7, hints=1)
    expect(user.page.locator(".hints .best")).to_contain_text("The 6 takes 7+10+9 (2 ways)")
    user.press(FIGURES)
    assert 4 < user.page.locator(".moves tbody tr:not(.under)").count() < len(moves)


def test_a_position_is_advised_on_for_a_target(user):
    best = bowling.advise(PINS, TOPS, frame=10, target=200, score=190).to_json()["moves"][0]
    user.visit("position", pins=PINS, tops=TOPS, frame=10, target=200, score=190)
    expect(user.page.locator(".hints .best")).to_contain_text(f"Best: {best['value']:.1%}")
    user.press(FIGURES)
    expect(user.panel("Plays").locator("th")).to_have_text(["Play", "Chance"])


def test_a_refused_position_replaces_the_answer_and_names_the_fields(user):
    user.visit("position", pins=PINS, tops=TOPS)
    expect(user.panel("Plays")).to_be_visible()
    user.field("Pins 1 to 10").fill(f"- - {PINS[4:]}")
    user.press("Rank the plays")
    expect(user.page.locator(".refused")).to_contain_text(re.compile("“Pile sizes”.*“Cards gone”"))
    expect(user.panel("Plays")).to_have_count(0)


def test_a_study_labels_the_top_score_and_costs_your_move_at_once(user):
    advice = lastword.advise("FASTENSEA", scores=(0, 0), move="Q@c3").to_json()
    user.visit("lastword", grid="FASTENSEA")
    expect(user.page.locator(".stage .proposed")).to_have_attribute("data-cell", advice["strongest"]["cell"])
    top = user.page.locator(".hints li", has=user.page.locator(".badge")).first
    expect(top).to_contain_text(f"for {advice['top_scoring']['score']} top score")
    user.press(FIGURES)
    expect(user.page.locator(".moves td:first-child")).to_have_text([str(n) for n in range(1, 11)])
    assert (
        float(user.page.locator(".chance progress").get_attribute("value"))
        == advice["strongest"]["win_chance"]
    )
    user.press("Try a move")
    user.put_letter("Q", "c3")
    expect(user.news).to_contain_text(f"It cost {advice['your_move']['cost']} points")


def test_a_second_try_lights_its_words(user):
    user.visit("lastword", record="game: lastword\nstart: FASTENSEA\n1. Q@c3", at=0, retry=1)
    user.put_letter("I", "c5")
    played = user.page.locator(".pair figure").first
    expect(played).to_contain_text("I at c5 for 16")
    expect(played.locator(".lit")).to_have_count(6)


def test_a_board_shows_what_is_forbidden_and_what_won(user):
    user.visit("boards", game="springerle", record="b2NE c3NE")
    barred = user.page.locator(".barred").evaluate_all("all => all.map(each => each.dataset.key)")
    assert sorted(barred) == ["b1SW", "b2SW", "c2SW"]
    user.visit("boards", game="springerle", record="board: bf/fb\na1NE a1SW b1SE b1NW a2NW a2SE b2SW")
    expect(user.page.locator(".stage .winning")).to_have_count(4)


def test_hints_say_when_a_board_is_too_large(user):
    def with_nothing_solved(route):
        game = route.fetch().json()
        if hint := game.get("hint"):
            hint |= {"value": None, "complete": False}
            hint["moves"] = [move | {"value": None} for move in hint["moves"]]
        route.fulfill(json=game)

    user.page.route("**/api/play/*", with_nothing_solved)
    user.visit("boards", game="hold-that-line", record="size: 2x3", hints=1)
    expect(user.panel("Hints")).to_contain_text("no move is known to be best")
    expect(user.page.locator(".hinted, .hints .best")).to_have_count(0)
