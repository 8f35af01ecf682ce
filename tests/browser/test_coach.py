import re
from unittest import mock

import pytest
from playwright.sync_api import expect

from harness.pages import begin, changing, give, move
from harness.stored import history_of
from tests.browser.steps import axe_faults, layout_faults, sit_at, write
from tests.coach.matches import play_on
from tests.games import loaded
from tests.history.past import add
from tests.records.samples import record_of
from tests.servers import ApiTable, client_for, serving
from yatzy import Game, Rules
from yatzy.coach.results import Status

# The first test to need a value table may have to compile the solver.
SOLVING_MS = 120_000


def follow_the_coach(page):
    page.click("#to-hint")
    expect(page.locator("#advice")).to_be_visible(timeout=SOLVING_MS)
    move(page, "text=Ja, gør det")


@pytest.mark.both_hosts(is_slow_on_phone=True)
def test_a_game_against_the_computer_with_a_hint_and_the_review(page, site, client):
    page.goto(site.local_url)
    page.locator("[name=name]").first.fill("Ida")
    page.select_option("[name=computer]", "perfect")
    with page.expect_navigation():
        begin(page, "virtual")
    move(page, "#to-lobby")
    give(page, 0, "hints")
    site.settings.roller.give(6, 1, 5, 1, 5, 2, 5)
    move(page, "#start")
    move(page, "#roll")
    assert client.get(f"{page.url}/review").json()["error"]["code"] == "not_finished"
    follow_the_coach(page)
    expect(page.locator(".advised")).to_have_count(3)
    assert history_of(site).latest().game.players[0].turn.held == (0, 2, 4)
    for round, box in enumerate(Rules().box_ids, start=1):
        expect(page.locator(".whose")).to_contain_text(f"Idas turRunde {round} af")
        if round > 1:
            move(page, "#roll")
        with changing(page):
            page.click(f"#box-{box}")
            if page.locator("dialog[open]").count():
                page.click("dialog[open] .strike")
    expect(page.locator("#winners")).to_have_text("Mesterbot vinder!")
    page.click("#to-review")
    expect(page.locator(".chart polyline")).to_have_count(2, timeout=SOLVING_MS)
    expect(page.locator("#verdict")).to_contain_text("Nej, mest dygtighed. Mesterbot vandt")
    ida = page.locator(".card", has=page.locator("h2", has_text="Ida"))
    expect(ida).to_contain_text("Fik ét tip")
    expect(ida.locator(".costliest > li")).to_have_count(3)
    texts = ida.locator(".split dd").all_inner_texts()
    *parts, total = (float(text.replace(",", ".").replace("−", "-")) for text in texts)
    assert sum(parts) == pytest.approx(total)
    assert total == history_of(site).latest().game.players[0].pad.total
    expect(ida.get_by_role("link", name="Øv de dyreste valg")).to_be_visible()
    ida.locator(".every-choice > summary").click()
    expect(ida.locator(".every-choice > ol > li")).to_have_count(15)
    worst = ida.locator(".costliest > li").first
    worst.locator("summary").click()
    assert layout_faults(page) + axe_faults(page) == []
    better = worst.locator("p > strong").last.inner_text()
    expect(worst).not_to_contain_text(re.compile(r"\b([Dd]u|er|giver)\b"))
    worst.get_by_text("Åbn hos træneren").click()
    # The coach gives as an order what the review said of the past.
    verb, rest = re.fullmatch(r"Bedre var at (\w+?)e? (.+)\.", better).groups()
    expect(page.locator("#advice .headline")).to_have_text(f"{verb.capitalize()} {rest}")


def tap(page, faces):
    for face in faces:
        page.click(f'[data-tap="{face}"]')


@pytest.mark.both_hosts
def test_with_real_dice_the_coach_follows_the_turn(page, site, client):
    sit_at(page, client, [{"name": "Ida", "hints": True}, "Far"], mode="real")
    page.click("#to-dice")
    tap(page, "61626")
    expect(page.locator(".headline")).to_have_text("Behold de tre seksere", timeout=SOLVING_MS)
    assert layout_faults(page) + axe_faults(page) == []
    page.click("text=Ja, gør det")
    expect(page.locator("#tap-help")).to_contain_text("ét slag tilbage")
    page.keyboard.press("Escape")
    page.click("#to-dice")
    expect(page.locator("#tapped .dice")).to_have_attribute("aria-label", "6 6 6")
    tap(page, "61")
    expect(page.locator("#advice")).to_contain_text("i sidste slag")
    page.click("text=Ja, gør det")
    expect(page.locator("#tap-help")).to_contain_text("dit sidste slag")
    tap(page, "2")
    expect(page.locator(".headline")).to_have_text("Skriv 24 i Seksere")
    move(page, "text=Ja, gør det")
    assert history_of(site).latest().seats[0].who.hints_used == 3
    page.click("#to-dice")
    tap(page, "61626")
    expect(page.locator("#offers")).to_be_visible()
    expect(page.locator("#advice")).to_have_count(0)


def test_with_real_dice_the_rolls_that_a_hint_saved_are_there_in_the_next_turn(page, client):
    players = [{"name": name, "hints": True} for name in ("Ida", "Far")]
    sit_at(page, client, players, mode="real", rules="maxi+forced")

    def hint_for(dice):
        page.click("#to-dice")
        tap(page, dice)
        expect(page.locator("#advice")).to_be_visible(timeout=SOLVING_MS)
        return page.locator(".headline")

    expect(hint_for("111116")).to_have_text("Skriv 5 i Enere, og gem 2 slag")
    assert layout_faults(page) + axe_faults(page) == []
    move(page, "text=Ja, gør det")
    # Far's roll is not the one that he writes, so nothing is known of what he saved.
    hint_for("111116")
    page.keyboard.press("Escape")
    write(page, "ones", 2)
    expect(hint_for("222226")).to_have_text("Skriv 10 i Toere, og gem 4 slag")
    move(page, "text=Ja, gør det")
    expect(hint_for("222226")).to_have_text("Skriv 10 i Toere, og gem 2 slag")


@pytest.mark.both_hosts
def test_alone_and_without_hints_the_coach_speaks_after_each_choice(page, site, client):
    sit_at(page, client, ["Ida"], rules="forced")
    site.settings.roller.give(2, 3, 4, 5, 6, 1, 1, 2, 3, 4)
    move(page, "#roll")
    page.click("#feedback")
    note = page.locator(".coach-note")
    # No choice has been made, so it has nothing to say of these dice.
    expect(note).to_have_text("Træneren svarer efter hvert valg.", timeout=SOLVING_MS)
    expect(page.locator("#to-hint, .advised")).to_have_count(0)
    move(page, "#roll")
    expect(note).to_have_text("Det var rigtigt at slå med alle terningerne.")
    move(page, "#die-0")
    assert note.inner_text().startswith("Det var rigtigt")
    move(page, "#box-ones")
    expect(note).to_contain_text("point bedre at beholde de to enere.")
    assert layout_faults(page) + axe_faults(page) == []
    assert history_of(site).latest().seats[0].who.hints_used == 2
    page.click("#feedback")
    expect(note).to_be_hidden()
    expect(page.get_by_text("Ida skrev 2 i Enere.")).to_be_visible()

    page.click("#feedback")
    sit_at(page, client, ["Bo"], rules="forced")
    page.reload()
    expect(note).to_have_text("Træneren svarer efter hvert valg.", timeout=SOLVING_MS)


def test_feedback_starts_the_coach_only_when_on_and_outlasts_a_restart(page, home, address):
    rules, note = Rules.parse("upper-only"), page.locator(".coach-note")
    with serving(home, port=address["port"]) as site, client_for(site) as client:
        table = sit_at(page, client, ["Ida"], rules=str(rules))
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        move(page, "#roll")
        move(page, "#roll")
        # Long enough for the page to have asked twice.
        page.wait_for_timeout(1100)
        assert not any("last-choice" in url for url in asked)
        assert site.coach.status(rules) == Status("thinking")
        with mock.patch.object(site.coach, "prepare", return_value=Status("thinking", 0.4)):
            page.click("#feedback")
            expect(note).to_have_text("Træneren tænker … 40 %")
        expect(note).to_contain_text("point bedre", timeout=SOLVING_MS)
        # A phone keeps the coach's worker for the tables that are followed.
        move(page, "#die-0")
        assert site.coach.followed == {table.id}
    with serving(home, port=address["port"]):
        page.reload()
        expect(note).to_contain_text("point bedre", timeout=SOLVING_MS)


@pytest.mark.usefixtures("with_stars")
def test_stars_keep_quiet_while_feedback_is_on(page, site, client):
    sit_at(page, client, [{"name": "Ida", "hints": True}], rules="forced")
    site.settings.roller.give(1, 1, 2, 3, 4, 1, 1, 1, 5, 6)
    move(page, "#roll")
    expect(page.locator(".advised")).to_have_count(2, timeout=SOLVING_MS)
    page.click("#feedback")
    expect(page.locator(".advised")).to_have_count(0)
    move(page, "#roll")
    expect(page.locator(".coach-note")).to_contain_text("point bedre")
    assert page.locator(".advised").count() == 0
    assert layout_faults(page) == []
    page.click("#feedback")
    expect(page.locator(".advised")).to_have_count(3)


def test_the_perfect_computer_says_when_it_is_not(device, home):
    with serving(home, computer_seconds=60) as site, client_for(site) as client:
        players = [{"name": "Robot", "computer": "perfect"}, "Ida"]
        table = ApiTable.new(client, players, rules="maxi+locked-dice+rolls=5")
        page = device()
        page.goto(f"{site.local_url}/t/{table.id}")
        expect(page.locator("#computer-note")).to_contain_text("så den spiller på fornemmelsen")
        page.close()


def test_only_those_allowed_get_hints(page, client):
    sit_at(page, client, ["Far", {"name": "Ida", "hints": True}], mode="real")
    answer = page.request.get(f"{page.url}/hint?dice=23456")
    assert (answer.status, answer.json()["error"]["code"]) == (403, "hints_not_allowed")


@pytest.mark.parametrize(
    ("locale", "advice"), [("da", "Behold de fire seksere"), ("en", "Keep the four sixes")]
)
def test_the_coachs_own_page_keeps_four_sixes_for_a_last_yatzy(device, site, locale, advice):
    page = device(locale=locale)
    filled = "".join(f"&filled={box}" for box in Rules().box_ids[:-1])
    page.goto(f"{site.local_url}/coach?upper=40{filled}")
    page.keyboard.type("66661")
    expect(page.locator(".headline")).to_have_text(advice, timeout=SOLVING_MS)
    expect(page.locator("#advice")).to_contain_text("31")
    page.fill("[name=upper]", "200")
    expect(page.locator("#alert")).to_contain_text("200")


@pytest.mark.both_hosts
def test_the_coachs_page_guesses_nothing_and_keeps_the_dice(page, site):
    page.goto(f"{site.local_url}/coach?dice=33126&rolls_left=1")
    page.check("[name=filled][value=sixes]")
    expect(page.locator("#alert")).to_contain_text("Skriv summen i den øvre del")
    page.fill("[name=upper]", "1e2")
    expect(page.locator("#alert")).to_contain_text("»1e2« er ikke et antal point")
    expect(page.locator("#advice")).to_have_count(0)
    page.fill("[name=upper]", "18")
    expect(page.locator(".headline")).to_have_text("Behold de to treere", timeout=SOLVING_MS)
    page.check("[name=rules][value=yahtzee]")
    expect(page.locator("#filled-yatzy")).to_have_text("Yahtzee")
    expect(page.locator("#tapped .dice")).to_have_attribute("aria-label", "3 3 1 2 6")
    assert page.locator("[name=filled]:checked").get_attribute("value") == "sixes"
    assert layout_faults(page) + axe_faults(page) == []


@pytest.mark.both_hosts
def test_choosing_a_house_rule_shows_what_it_is_worth(page, site):
    page.goto(f"{site.local_url}/house-rules")
    page.check("[name=locked-dice][value=on]")
    expect(page.locator("#worth")).to_have_text(
        "Låste terninger: 1,6 point sværere", timeout=SOLVING_MS
    )


@pytest.mark.both_hosts
def test_the_odds_follow_the_dice_and_the_game(page, site):
    page.goto(f"{site.local_url}/odds")
    yatzy = page.locator(".odds > div").first
    expect(yatzy).to_have_text("Yatzycirka 1 ud af 224,6 %", timeout=SOLVING_MS)
    page.keyboard.type("66661")
    expect(yatzy).to_contain_text("30,6 %11/36")
    page.check("[name=rolls_left][value='1']")
    expect(yatzy).to_contain_text("16,7 %1/6")
    assert layout_faults(page) + axe_faults(page) == []
    page.check("[name=rules][value=maxi]")
    expect(page.locator("#chances h2")).to_have_text("Du beholder 6 6 6 6 1 og har 1 slag tilbage")
    expect(yatzy).to_contain_text("Yatzy0\xa0%")


@pytest.mark.both_hosts
def test_the_coach_opens_on_practice_and_gives_the_odds_from_the_kept_dice(page, site):
    page.goto(f"{site.local_url}/history")
    page.click("#bar >> text=Træner")
    expect(page.locator("nav.tabs a").first).to_have_attribute("aria-current", "page")
    expect(page.locator("#exercise")).to_be_visible(timeout=SOLVING_MS)
    page.click("nav.tabs >> text=Chancer")
    for _ in range(3):
        page.click("[data-tap='6']")
    expect(page.locator("#chances h2")).to_have_text("Du beholder 6 6 6 og har 2 slag tilbage")
    yatzy = page.locator(".odds > div").first
    expect(yatzy).to_contain_text("9,3 %")
    page.check("[name=rolls_left][value='1']")
    expect(yatzy).to_contain_text("1/36")
    expect(page.locator(".odds > div").last).to_contain_text("Sekseremindst 430,6")
    assert layout_faults(page) + axe_faults(page) == []
    page.check("[name=rolls_left][value='0']")
    expect(page.locator("#tap-help")).to_contain_text("Der mangler 2.")


@pytest.mark.both_hosts
def test_from_a_persons_page_to_practising_their_own_mistake(page, site, client):
    game = Game.new("classic", 1).roll(loaded(6, 6, 6, 6, 1)).score("ones")
    add(client, record_of(play_on(game, ["perfect"]), names=["Ida"]))
    page.goto(f"{site.local_url}/history")
    page.get_by_role("link", name="Ida", exact=True).first.click()
    expect(page.locator("#lost-on-choices rect")).to_have_count(1, timeout=SOLVING_MS)
    expect(page.locator("#box-means tbody tr").first).to_contain_text("Enere1,02,")
    assert axe_faults(page) == []
    page.click("text=Øv de dyreste valg")
    expect(page.locator("#exercise")).to_contain_text("Fra et af Idas egne spil")
    assert layout_faults(page) + axe_faults(page) == []
    for place in range(5):
        page.check(f"[name=keep][value='{place}']")
    page.click("[name=roll]")
    expect(page.locator("#alert")).to_be_visible()
    for place in range(4):
        page.check(f"[name=keep][value='{place}']")
    page.click("[name=roll]")
    expect(page.locator("#outcome")).to_contain_text("Rigtigt!")
    expect(page.locator("#outcome")).to_contain_text("I spillet valgte du at skrive 1 i Enere.")
    expect(page.locator("#advice")).to_contain_text(re.compile("Bedst var at beholde.*var", re.S))
    assert layout_faults(page) + axe_faults(page) == []
    page.click("#next")
    expect(page.locator("#exercise")).to_contain_text("så her er en ny")
    page.locator("[name=box]").first.click()
    expect(page.locator("#outcome")).to_contain_text(re.compile("[12] af 2 rigtige"))
