import re

import pytest
from playwright.sync_api import expect

from harness.pages import move, open_lobby
from tests.browser.steps import axe_faults, caught_up, layout_faults, pad_row, sit_at, write

GAME = {
    "ones": 3, "twos": 6, "threes": 9, "fours": 12, "fives": 15, "sixes": 18, "one_pair": 12,
    "two_pairs": 22, "three_of_a_kind": 18, "four_of_a_kind": 0, "small_straight": 15,
    "large_straight": 0, "full_house": 28, "chance": 23, "yatzy": 0,
}  # fmt: skip


@pytest.mark.both_hosts
def test_a_whole_game_takes_thirty_taps(page, site):
    open_lobby(page, site.local_url, ["Ida"], "real")
    move(page, "#start")
    page.evaluate("window.taps = 0; addEventListener('pointerdown', () => window.taps++)")
    for box, points in GAME.items():
        write(page, box, points)
    assert page.evaluate("window.taps") == 30
    expect(page.locator("#winners")).to_have_text("Ida fik 231 point!")
    assert [pad_row(page, row) for row in ("Sum", "Bonus")] == [["63"], ["50"]]


def test_equal_totals_share_the_win_with_both_names_in_full(page, client):
    names = ["Anne-Sofie Vestergaard", "Christoffer Nørregaard"]
    table = sit_at(page, client, names, mode="real")
    for box, points in GAME.items():
        for _ in names:
            table.do("score", box=box, points=points)
    expect(page.locator("#winners")).to_have_text(f"{names[0]} og {names[1]} deler sejren!")
    expect(page.locator(".ranking .place")).to_have_text(["1.", "1."])


@pytest.mark.both_hosts
def test_only_possible_values_are_offered(page, client):
    sit_at(page, client, mode="real")
    page.click("#box-two_pairs")
    values = page.locator("dialog[open] [data-value]").all_inner_texts()
    assert values == [*map(str, range(6, 23, 2)), "Streg (0 point)"]


@pytest.mark.both_hosts
def test_tapped_in_dice_show_what_every_box_gives(page, client):
    table = sit_at(page, client, mode="real")
    page.click("#to-dice")
    for face in "44426":
        page.click(f'[data-tap="{face}"]')
    expect(page.locator("#offers li")).to_have_count(15)
    move(page, page.locator("#offers .box", has_text="Tre ens"))
    assert table.state["players"][0]["boxes"] == {"three_of_a_kind": 12}


def test_the_bonus_is_followed_until_it_is_won_or_lost(page, client):
    sit_at(page, client, ["Ida"], mode="real")
    pace = page.locator(".pace")
    for box, points, shown in [("sixes", 24, "6 i plus"), ("fives", 5, "4 i minus")]:
        write(page, box, points)
        expect(pace).to_have_text(f"{shown} til bonus")
    write(page, "fours", 0)
    expect(pace).to_have_text("Kan ikke nås")
    move(page, "#undo")
    write(page, "fours", 20)
    write(page, "threes", 15)
    expect(pace).to_have_text("Bonus! +50")


@pytest.mark.both_hosts
def test_a_wrong_entry_found_two_rounds_later_is_corrected(page, client):
    table = sit_at(page, client, ["Ida", "Bo", "Mormor"], mode="real")
    for box in ("sixes", "one_pair", "chance"):
        for _ in range(3 if box != "chance" else 1):
            table.do("score", box=box, points=12)
    expect(page.locator(".whose")).to_have_text("Bos tur Runde 3 af 15", use_inner_text=True)
    page.click("#to-correct")
    page.click("#panel summary:has-text('Mormor')")
    page.click("#panel details[open] >> text=Seksere")
    page.select_option("[name=to]", "fours")
    move(page, '#panel [data-value="16"]')
    move(page, ".asking .primary")
    assert table.state["players"][2]["boxes"] == {"fours": 16, "one_pair": 12}
    page.click("#box-sixes")
    move(page, '#panel [data-value="18"]')
    move(page, ".asking .primary")
    assert table.state["players"][1]["boxes"] == {"sixes": 18, "one_pair": 12}


def test_a_child_goes_to_bed_and_someone_else_joins(page, client):
    table = sit_at(page, client, ["Ida", "Far"], mode="real")
    boxes = list(GAME.items())
    for box, points in boxes[:7]:
        for _ in range(2):
            table.do("score", box=box, points=points)
    caught_up(page, table)
    page.click("#to-menu")
    page.click("#panel [href$=players]")
    page.click("#player-0 >> text=Forlad spillet")
    expect(page.locator("#panel")).to_contain_text("Ida har 8 tomme rubrikker og kan ikke vinde")
    move(page, "#leave")
    page.click("#to-menu")
    page.click("#panel [href$=players]")
    page.fill("#add-player input", "Far")
    page.click("#add-player button")
    expect(page.locator("#toast")).to_contain_text("To spillere hedder »Far«")
    page.fill("#add-player input", "Mor")
    move(page, "#add-player button")
    page.keyboard.press("Escape")
    write(page, *boxes[7])
    expect(page.locator(".whose p")).to_have_text("Runde 1 af 15 · indhenter de andre")
    while (state := table.state)["status"] == "playing":
        box, points = boxes[len(state["players"][state["current"]]["boxes"])]
        table.do("score", box=box, points=points if state["current"] == 1 else 0)
    expect(page.locator("#winners")).to_have_text("Far vinder!")
    expect(page.locator(".ranking")).to_contain_text("Ida (er gået)")


@pytest.mark.both_hosts
def test_another_yahtzee_is_a_joker_with_its_bonus(page, client):
    table = sit_at(page, client, ["Ida"], mode="real", rules="yahtzee")
    expect(page.locator("#to-joker")).to_have_count(0)
    write(page, "yatzy", 50)
    page.click("#to-joker")
    page.click('#panel [aria-label="4"]')
    expect(page.locator("#offers li")).to_have_count(1)
    move(page, "#offers .box")
    assert table.state["players"][0]["total"] == 50 + 20 + 100


def test_rules_that_only_players_can_see_are_reminders(page, client):
    sit_at(page, client, mode="real", rules="locked-dice+floor=counts")
    expect(page.locator("#reminders")).to_have_text(
        "Husk: Låste terninger · Terning på gulvet tæller"
    )


def test_a_value_can_be_typed(page, client):
    table = sit_at(page, client, mode="real")
    page.click("#box-chance")
    page.keyboard.type("23\n")
    expect(page.locator("h1")).to_have_text("Bos tur")
    assert table.state["players"][0]["boxes"] == {"chance": 23}


LINES_OF_TEXT = """(element) => {
  const range = new Range();
  range.selectNode([...element.childNodes].find((node) => node instanceof Text));
  return range.getClientRects().length;
}"""


def test_five_of_a_face_in_its_upper_box_is_another_yahtzee(page, client):
    table = sit_at(page, client, ["Ida"], mode="real", rules="yahtzee")
    write(page, "yatzy", 50)
    expect(page.locator(".cheer")).to_have_text("Yahtzee!")
    assert page.locator(".cheer").evaluate(LINES_OF_TEXT) == 1
    write(page, "fours", 20)
    assert table.state["players"][0]["total"] == 170
    expect(page.locator("#notes")).to_contain_text("Yahtzee-bonus: +100!")


def test_an_entry_is_corrected_from_the_pad_and_everyone_is_told(page, client):
    sit_at(page, client, mode="real")
    write(page, "ones", 3)
    write(page, "ones", 2)
    page.click("#to-scorecard")
    page.locator("[data-box=ones] td").nth(1).click()
    move(page, '#panel [data-value="4"]')
    assert pad_row(page, "Enere") == ["3", "4"]
    expect(page.locator("#notes")).to_contain_text("Rettet: Bo har 4 i Enere.")


@pytest.mark.both_hosts
def test_the_back_button_closes_what_is_open_before_it_leaves(page, site):
    open_lobby(page, site.local_url, ["Ida"], "real")
    move(page, "#start")
    page.click("#box-ones")
    page.go_back()
    expect(page.locator("dialog[open]")).to_have_count(0)
    page.click("#box-twos")
    page.click("dialog[open] [data-close]")
    page.evaluate("history.back()")
    expect(page.locator("#who")).to_be_visible()


def test_a_correction_survives_someone_elses_move(page, client):
    table = sit_at(page, client, ["Ida"], mode="real")
    write(page, "ones", 3)
    page.click("#box-ones")
    page.wait_for_selector("#correction")
    table.do("strike", box="yatzy")
    caught_up(page, table)
    move(page, '#panel [data-value="4"]')
    assert table.state["players"][0]["boxes"] == {"ones": 4, "yatzy": 0}


@pytest.mark.both_hosts
def test_an_open_page_learns_that_its_game_was_deleted(page, client):
    table = sit_at(page, client, mode="real")
    client.post(f"/history/games/{table.state['game']}/delete")
    expect(page.locator("main")).to_contain_text("Det bord findes ikke")


@pytest.mark.both_hosts
def test_two_entries_in_each_others_place_are_swapped_and_one_undo_takes_it_back(page, client):
    table = sit_at(page, client, ["Ida"], mode="real")
    write(page, "sixes", 24)
    write(page, "chance", 18)
    page.click("#box-sixes")
    page.click("#to-swap")
    expect(page.locator("#swaps button")).to_contain_text("Ida har 18 i Seksere og 24 i Chance.")
    assert layout_faults(page) + axe_faults(page) == []
    move(page, "#swaps button")
    assert table.state["players"][0]["boxes"] == {"sixes": 18, "chance": 24}
    move(page, "#undo")
    assert table.state["players"][0]["boxes"] == {"sixes": 24, "chance": 18}


def test_the_filled_yahtzee_box_offers_another_yahtzee(page, client):
    sit_at(page, client, ["Ida"], mode="real", rules="yahtzee")
    write(page, "yatzy", 50)
    page.click("#box-yatzy")
    page.click("#another-yahtzee")
    expect(page.locator("#panel")).to_have_attribute("data-url", re.compile(r"/dice\?joker=1"))
