import re

import pytest
from playwright.sync_api import expect

from harness.pages import begin, give, move, open_lobby
from tests.browser.steps import (
    SMALL_PHONE,
    axe_faults,
    in_each_language,
    layout_faults,
    sit_at,
    unfold,
    write,
)
from tests.servers import ApiTable, client_for, phone_for, serving

EVERY_CLASSIC_RULE = (
    "classic+locked-dice+five-as-house+four-as-two-pairs+forced+floor=redo+yatzy-pips+rolls=4"
    "+bonus-at=42+bonus=35"
)


@pytest.mark.both_hosts
def test_choosing_house_rules_keeps_the_names_and_reaches_the_table(page, site):
    page.goto(site.local_url)
    page.locator("[name=name]").first.fill("Søren & Bo")
    page.click("text=Skift regler")
    expect(page.locator("fieldset.card")).to_have_count(5)
    expect(page.locator("#rule-rolls")).to_be_hidden()
    page.check("[name=forced][value=on]")
    expect(page.locator("#rule-forced")).to_contain_text("I har 63.")
    page.click("text=Bonus ved 42")
    expect(page.locator("#rule-forced")).to_contain_text("I har 42.")
    page.click("text=Brug disse regler")
    begin(page, "real")
    move(page, "#to-lobby")
    expect(page.locator("#tonight small")).to_have_text("Tvungen Yatzy · Bonus ved 42")
    expect(page.locator("#seats")).to_contain_text("Søren & Bo")


@pytest.mark.both_hosts
def test_the_last_order_that_is_tapped_wins_and_the_short_game_says_what_it_absorbs(page, site):
    page.goto(f"{site.local_url}/house-rules?rules=tvang+yatzy=100")
    page.check("[name=upwards]")
    expect(page.locator("#in-force")).to_have_text(
        "Klassisk Yatzy · Nedefra og op · Yatzy giver 100"
    )
    expect(page.locator("[name=forced]:checked")).to_have_count(0)
    page.check("[name=upper-only]")
    expect(page.locator("#in-force small")).to_contain_text("at vælge Point for Yatzy")
    page.uncheck("[name=upper-only]")
    expect(page.locator("#in-force small")).to_have_count(0)
    page.check("[name=forced][value=on]")
    expect(page.locator("#in-force")).to_have_text(
        "Klassisk Yatzy · Tvungen Yatzy · Yatzy giver 100"
    )
    page.check("[name=lower-first]")
    expect(page.locator("#other-order")).to_contain_text("Nedre del først")
    page.uncheck("[name=lower-first]")
    expect(page.locator("[name=forced][value='']")).to_be_checked()
    page.check("[name=lower-first]")
    expect(page.locator("#other-order")).to_be_visible()
    page.check("[name=forced][value='']")
    expect(page.locator("#in-force")).to_have_text("Klassisk Yatzy · Yatzy giver 100")


def test_the_short_game_is_chosen_without_scrolling(device, site):
    page = device(viewport=SMALL_PHONE)
    page.goto(f"{site.local_url}/house-rules")
    short = page.locator("label:has([name=upper-only])").bounding_box()
    assert short["y"] + short["height"] <= page.locator("#footing").bounding_box()["y"]
    page.check("[name=upper-only]")
    expect(page.locator("#in-force")).to_have_text("Klassisk Yatzy · Kort spil")
    expect(page.locator("#rule-rolls")).to_be_hidden()


@pytest.mark.both_hosts
def test_a_child_keeps_her_extra_roll_from_one_game_to_the_next(page, site):
    open_lobby(page, site.local_url, ["Bo", "Ida"], "real", "?rules=upper-only")
    give(page, 1, "extra-roll")
    expect(page.locator("#seat-1 .badge")).to_have_text("+1 slag")
    move(page, "#go >> text=Ida")
    expect(page.locator("#reminders")).to_have_text("Husk: 4 slag pr. tur")
    write(page, "sixes", 18)
    expect(page.locator("#reminders")).to_have_count(0)
    page.goto(site.local_url)
    begin(page, "real")
    expect(page.locator("#to-lobby")).to_contain_text("Kort spil · Ekstra slag")


def test_another_base_game_drops_the_rules_that_do_not_suit_it(page, site):
    page.goto(f"{site.local_url}/house-rules?rules=five-as-house+upper-first")
    page.check("[value=maxi]")
    expect(page.locator("#rule-five-as-house")).to_have_count(0)
    page.check("[name=no-saving]")
    page.click("text=Vis til udskrift")
    page.click("#phones-on")
    expect(page.locator(".address")).to_contain_text("?rules=maxi+upper-first+no-saving")
    expect(page.locator(".sheet")).to_contain_text("100 point")


@pytest.mark.parametrize("ruleset", [EVERY_CLASSIC_RULE, "maxi+locked-dice+forced+floor=redo"])
@pytest.mark.both_hosts
def test_the_sheet_prints_on_one_page_and_starts_a_game(page, site, ruleset):
    page.goto(f"{site.local_url}/sheet?rules={ruleset}")
    expect(page.locator("h1")).to_have_text("Vores regler til Yatzy i aften")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))) == 1
    page.click("text=Spil med disse regler")
    expect(page.locator("[name=rules]")).to_have_value(ruleset)


@pytest.mark.parametrize("path", ["", "sheet", "rules", "referee", "house-rules", "coach"])
def test_a_link_with_an_unknown_rule_names_the_nearest(client, path):
    answer = client.get(f"/{path}?rules=classic+forcd", headers={"Accept": "text/html"})
    assert answer.status_code == 422
    assert "Did you mean forced?" in answer.text


def test_the_rule_book_counts_by_the_rules_in_force(client):
    assert "374" in client.get("/rules").text
    assert "378" in client.get("/rules?rules=five-as-house+four-as-two-pairs").text


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_dispute_is_settled_on_a_small_phones_first_screen(device, site, scheme):
    page = device(viewport=SMALL_PHONE, color_scheme=scheme)
    for language in in_each_language(page, f"{site.local_url}/rules"):
        for answer in page.locator(".dispute summary strong").all():
            expect(answer).to_be_in_viewport(ratio=1)
        assert layout_faults(page) == [], language
    expect(page.locator(".dispute summary strong")).to_have_text(
        ["Ja", "Nej", "Nej", "Nej", "Det kommer an på"]
    )
    expect(page).to_have_title("Yatzy regler")
    assert "15 rubrikker" in page.get_attribute("meta[name=description]", "content")
    assert page.get_attribute("meta[property='og:title']", "content") == "Yatzy regler"
    page.goto(f"{site.local_url}/rules?rules=maxi+locked-dice+forced+floor=redo")
    page.click("#book-disputes summary")
    unfold(page)
    page.evaluate("document.querySelector('#languages').open = false")
    assert layout_faults(page) + axe_faults(page) == []


@pytest.mark.both_hosts
def test_the_rules_lead_to_the_referee_and_the_pad_under_the_same_rules(page, site):
    page.goto(f"{site.local_url}/rules?rules=five-as-house")
    page.click(".jumps >> text=Kilde")
    expect(page.locator("#book-source")).to_be_in_viewport(ratio=0.9)
    page.fill("[name=q]", "fem seksere i hus?")
    page.keyboard.press("Enter")
    expect(page.locator(".ruling .source.house")).to_contain_text("Fem ens som hus")
    page.go_back()
    page.click("#to-pad")
    expect(page.locator("[name=rules]")).to_have_value("classic+five-as-house")


@pytest.mark.both_hosts
def test_the_rules_jump_and_ask_within_the_panel_at_a_table(page, client):
    sit_at(page, client, rules="five-as-house")
    address = page.url
    page.click("#to-sheet")
    page.click("#panel [href$='/rules']")
    page.click(".jumps >> text=Rubrikker")
    heading, header = page.locator("#book-upper h2"), page.locator("#panel > header")
    expect(heading).to_be_in_viewport()
    assert heading.bounding_box()["y"] >= sum(map(header.bounding_box().get, ("y", "height")))
    expect(page.locator("#to-pad")).to_have_count(0)
    page.fill("[name=q]", "fem seksere i hus?")
    page.keyboard.press("Enter")
    expect(page.locator("#panel .ruling .verdict.yes")).to_be_visible()
    assert page.url == address


def test_a_guest_is_offered_nothing_on_the_rules_page_that_is_closed_to_them(home):
    with serving(home, lan=True) as site, client_for(site) as client, phone_for(site) as guest:
        for path in ("/rules", f"/t/{ApiTable.new(client).id}/rules"):
            onwards = re.findall(r'(?:<a [^>]*href|action)="(/[^"]*)"', guest.get(path).text)
            assert len(onwards) > 1
            closed = [url for url in onwards if url != "/" and guest.get(url).status_code != 200]
            assert closed == []


@pytest.mark.both_hosts
def test_the_referee_and_the_sheet_open_on_top_of_the_game(page, client):
    sit_at(page, client, rules="five-as-house")
    address = page.url
    page.click("#to-sheet")
    expect(page.locator("#panel dt")).to_have_text(["Fem ens som hus"])
    page.keyboard.press("Escape")
    page.click("#to-referee")
    page.locator("#disputes a").nth(1).click()
    expect(page.locator(".verdict.yes")).to_be_visible()
    expect(page.locator(".source.house")).to_contain_text("Fem ens som hus")
    page.fill("[name=q]", "4 4 4 4 2 som to par?")
    page.keyboard.press("Enter")
    expect(page.locator(".verdict.no")).to_be_visible()
    assert page.url == address


def test_the_referees_own_page_declines_and_refuses_without_losing_the_question(page, site):
    page.goto(f"{site.local_url}/referee?q=hvordan bliver vejret i morgen")
    expect(page.locator(".verdict")).to_have_count(0)
    page.locator(".ruling a").first.click()
    expect(page.locator(".ruling h2")).to_be_visible()
    page.fill("[name=q]", "x" * 501)
    page.keyboard.press("Enter")
    expect(page.locator("#alert")).to_contain_text("500")
    expect(page.locator("[name=q]")).to_have_value("x" * 501)


def test_no_empty_list_of_disputes_follows_an_answer_that_has_suggested_them_all(page, site):
    page.goto(f"{site.local_url}/referee?rules=upper-only")
    expect(page.locator("#disputes a")).to_have_count(3)
    page.fill("[name=q]", "hvordan kommer mormor med på sin telefon?")
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("Dommeren kender kun spillets regler")
    expect(page.locator("#disputes")).to_have_count(0)
