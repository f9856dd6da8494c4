"""Input does what was meant, and a refusal says why."""

import pytest
from playwright.sync_api import expect

from analytics.api import new_match
from tests.service.support import PINS, TOPS

ROWS = ["S........", ".O......T", "..N....A.", "...FASO..", "...TEN...", "...SEA...", *["........."] * 3]
START = [*["........."] * 3, "...FAS...", "...TEN...", "...SEA...", *["........."] * 3]


@pytest.mark.parametrize(
    ("cell", "text", "rows"),
    [
        ("a1", "/".join(ROWS[:6]), ROWS),
        ("a1", "\n".join(" ".join(row) for row in ROWS[:2]), [*ROWS[:2], *["........."] * 7]),
        ("d4", "".join(ROWS[:6]).lower(), ROWS),
        ("d4", "fas/ten/sea", START),
        ("d4", "fas\nten\nsea\n", START),
        ("d4", "fas ten sea", START),
    ],
)
def test_typing_a_grid_gives_what_pasting_it_gives(user, cell, text, rows):
    user.visit("lastword", grid="FASTENSEA", hints=0)
    user.press("Clear the grid", user.cell(cell))
    user.type(text)
    assert user.rows() == rows
    if rows in (ROWS, START):
        user.press("Clear the grid")
        user.paste(user.cell(cell), "\n".join(rows))
        assert user.rows() == rows


def test_typing_is_taken_back_and_enter_adds_no_letter(user):
    user.visit("lastword", grid="FASTENSEA")
    user.press(user.cell("h2"))
    user.type("abc")
    for key in ("Backspace", "Backspace", "Enter", "Enter"):
        user.page.keyboard.press(key)
    user.settle()
    assert user.rows() == [START[0], ".......A.", *START[2:]]
    user.visit("lastword", seed=1, hints=1)
    user.cell("c5").press("Enter")
    user.settle()
    assert user.match.moves == ()


def test_points_are_claimed(user):
    user.visit("lastword", seed=1, start="FASTENSEA")
    user.press(user.key("claiming").locator("input"))
    user.put_letter("I", "c5")
    user.field("Your points, or your words").fill("tine if")
    user.press(user.page.get_by_role("button", name="Play", exact=True))
    assert user.match.scores[0] == 8
    expect(user.news).to_contain_text("+8 of 16")


def test_a_double_click_is_one_move(user):
    def double_click(target):
        """The answer comes between the two clicks, so that the second falls on a new position."""
        target.hover()
        for count in (1, 2):
            user.page.mouse.down(click_count=count)
            user.page.mouse.up(click_count=count)
            user.settle()

    user.visit("bowling", seed=7, hints=1)
    double_click(user.button("End the ball"))
    assert user.match.position.ball == 2
    double_click(user.page.locator(".hints .best button"))
    assert len(user.match.racks[0].steps) == 2
    user.visit("lastword", grid="FASTENSEA")
    double_click(user.page.locator(".hints .best button"))
    assert len(user.match.moves) == 1


def test_own_cards_are_checked_and_played(user):
    user.visit("bowling", own_cards=1)
    user.field("Pins 1 to 10").fill(PINS.removesuffix(" 5"))
    user.field("Top cards").fill(f"5 {TOPS}")
    user.press("Set up the rack")
    expect(user.message).to_contain_text("should be 10 cards, not 9")
    user.field("Pins 1 to 10").fill(PINS)
    user.field("Top cards").fill(TOPS)
    user.press("Set up the rack", user.key("pin-7"), user.key("pile-1"))
    expect(user.message).to_contain_text("the back row cannot be hit")
    user.press("Put back", user.key("pile-2"), user.key("pin-4"), "Play the 4", user.key("9"))
    assert "plays: 2:4 (9)\n" in user.match.record()
    expect(user.news).to_have_text("The 4 took 4: +1 point. Turned up: 9.")


def test_a_finger_has_room_for_a_late_l_and_sees_it_before_it_is_drawn(phone):
    match = new_match("cutting-corners", engine="none")
    for _ in range(5):
        match = match.play(match.position.moves[-1])
    phone.visit("boards", game="cutting-corners", record=match.record())
    spot = phone.page.locator(".target").first
    assert spot.bounding_box()["width"] >= 44
    phone.press(spot)
    expect(phone.page.locator(".stage .ghost .line")).to_be_in_viewport()
    assert phone.match.moves == match.moves
    phone.press("Play this move")
    assert phone.match.over


def test_a_refused_move_names_its_rule_beside_its_cause(user):
    user.visit("boards", game="hold-that-line", engine="none")
    user.press(user.key("a1"), user.key("b3"))
    expect(user.page.locator(".stage .complaint")).to_contain_text("a row, a column or a 45° diagonal")
    user.visit("boards", game="springerle", record="a1NE c3NE")
    user.press(user.key("a1SW"))
    expect(user.message).to_contain_text("shares a side with the top right of a1")
    user.visit("boards", game="cutting-corners")
    user.press("Type a move, or download the game")
    user.field("Type a move").fill("NW1,1")
    user.press(user.page.get_by_role("button", name="Play", exact=True))
    expect(user.page.locator("form .complaint")).to_contain_text("both ends on red sides")
    expect(user.field("Type a move")).to_have_value("NW1,1")


def test_typed_text_stays_text(user):
    user.visit("bowling", record="<img src=x>")
    expect(user.page.locator(".refused")).to_contain_text("<img")
    assert user.page.locator("main img").count() == 0
    user.press("New game", "Start")
    expect(user.prompt).to_contain_text("Frame 1")
