"""Looking at a file before it is saved, mending a pad, and dates."""

import re
from datetime import date

import pytest

from tests.history.past import add, evening, send, standings, stored, text_of, upload
from tests.records.logs import games, row_per_card
from tests.records.samples import SCORECARD, as_csv, read, totals
from tests.records.test_logs import SCORECARDS
from tests.records.test_paper import pad
from tests.servers import ApiTable
from yatzy.history import drafts, importing
from yatzy.history.queries import career_of
from yatzy.i18n import RoughDate
from yatzy.records.json_record import write_record
from yatzy.records.model import day_of
from yatzy.web.pages import transfer

MENDED = SCORECARD.replace("Chance;23;21", "Chance;23;26").replace("164", "169")


def save(client, draft, **fields):
    return client.post(draft, data=fields, follow_redirects=True)


def dated(day, read=""):
    return {"place": 0, "date_read": read, "date_typed": day}


def test_nothing_is_saved_before_the_preview_is_accepted(site, client, history):
    before = stored(site)
    draft = upload(client, f"1.2.2003\n{SCORECARD}".replace("298", "289").encode("utf-16"))
    answer = client.get(draft)
    assert "Søren 298 Åse 164 Classic Yatzy" in text_of(answer)
    assert "Søren has 289 in “I alt”, but it adds up to 298" in text_of(answer)
    assert 'value="1 February 2003"' in answer.text
    assert "Søren 283" in text_of(client.get(draft, params={"typed_rules": "bonus=35"}))
    assert stored(site) == before
    for _ in range(2):
        report = save(client, draft, rules="classic+forced", **dated("1998-12-24", "2003-02-01"))
        assert "One game was imported" in text_of(report)
    [game] = history.finished()
    assert (str(game.rules), game.finished.date()) == ("classic+forced", date(1998, 12, 24))


def test_the_preview_offers_the_house_rule_that_a_refused_pad_needs(client):
    answer = client.get(upload(client, SCORECARD.replace("Hus;28", "Hus;30").encode()))
    assert "five-as-house" not in text_of(answer)
    link = re.search(r'href="([^"]*)">Use that house rule', answer.text)[1]
    assert "Søren 300" in text_of(client.get(link))


@pytest.mark.parametrize(
    ("text", "fields", "cause"),
    [
        (" ", {}, "empty"),
        (SCORECARD, {"day": "01/02/2024"}, "only mean one day"),
        (SCORECARD, dated("2099-01-01"), "has not come yet"),
        (SCORECARD, {"typed_rules": "clasic"}, "Did you mean classic"),
        (f"Yatzy 24/12\n{SCORECARD}", {}, "A date is in doubt"),
    ],
    ids=range(5),
)
def test_the_page_names_the_cause(client, history, text, fields, cause):
    assert cause in text_of(save(client, upload(client, text.encode()), **fields))
    assert history.finished() == []


def test_the_page_asks_for_a_file_that_can_hold_games(client):
    assert "Choose a file first" in text_of(client.post("/history/import?lang=en"))
    assert "or a PDF" in text_of(client.post("/history/import", files={"file": ("a", b"%PDF-1")}))


def test_one_file_is_held_and_not_for_ever(client, monkeypatch):
    first = upload(client, SCORECARD.encode())
    second = upload(client, SCORECARD.encode())
    assert "no longer waiting" in text_of(save(client, first))
    monkeypatch.setattr(drafts, "KEPT_SECONDS", 0)
    client.get(second)
    assert "no longer waiting" in text_of(client.get(second))


def test_a_long_import_shows_its_progress_until_it_is_done(client, history, monkeypatch):
    monkeypatch.setattr(transfer, "_PATIENCE_SECONDS", 0)
    monkeypatch.setattr(importing, "READ_HERE_SHEET_BYTES", 0)
    draft = upload(client, as_csv(row_per_card(games(25))))
    assert "<progress" in client.get(draft).text
    monkeypatch.setattr(transfer, "_PATIENCE_SECONDS", 100)
    answer = client.get(draft)
    assert "data-thinking" not in answer.text
    assert "And 5 more games" in text_of(answer)
    assert "25 games were imported" in text_of(save(client, draft))
    assert 0 < client.get("/api/history/import/progress").json()["share"] <= 1


def test_a_date_in_doubt_is_read_by_the_language_or_asked_for(client, history):
    data = f"03-07-2019\n{SCORECARD}".encode()
    assert send(client, data, lang="en").json()["error"]["code"] == "date_needed"
    for options, day in [({"lang": "da"}, "2019-07-03"), ({"date_order": "mdy"}, "2019-03-07")]:
        assert send(client, data, dry_run=True, **options).json()["games"][0]["date"] == day
    draft = upload(client, data)
    assert "7 March 2019 or 3 July 2019. Type the day" in text_of(client.get(draft))
    save(client, draft, **dated("2019-07-03"))
    assert history.finished()[0].finished.date() == date(2019, 7, 3)


def test_empty_boxes_can_be_said_to_mean_that_someone_left(client):
    data = SCORECARD.replace("Yatzy;50;0", "Yatzy;50;").encode()
    assert "having left" in send(client, data, blanks="left", lang="en").json()["notes"][0]


def test_a_mended_pad_replaces_the_old_one_also_after_a_merge(client, history):
    add(client, evening({"Mormor": 9}))
    send(client, SCORECARD.encode(), date="1999-01-01")
    into = {"into": history.named("Mormor").id}
    client.post(f"/history/people/{history.named('Åse').id}/merge", data=into)
    draft = upload(client, MENDED.encode())
    assert "on 1 January 1999 (Classic Yatzy): Søren 298 Mormor 164" in text_of(client.get(draft))
    assert "has replaced the game of Søren and Mormor" in text_of(save(client, draft))
    assert {name: (one.games, one.best) for name, one in standings(history).items()} == {
        "Søren": (1, 298),
        "Mormor": (2, 169),
    }
    assert history.finished()[-1].finished.date() == date(1999, 1, 1)
    assert send(client, MENDED.encode()).json()["added"] == []


def test_a_mended_name_or_other_rules_replace_too(client, history):
    send(client, SCORECARD.replace("Åse", "Åsse").encode())
    send(client, SCORECARD.encode(), replace=True)
    assert send(client, SCORECARD.encode(), rules="bonus=35").status_code == 409
    send(client, SCORECARD.encode(), rules="bonus=35", replace=True)
    [game] = history.finished()
    assert [(one.who.name, one.total) for one in game.results] == [("Søren", 283), ("Åse", 164)]
    assert list(history.everyone()) == ["Søren", "Åse"]


def test_a_near_copy_can_be_kept_and_another_game_is_none(client, history):
    send(client, SCORECARD.encode())
    save(client, upload(client, MENDED.encode()), near="keep")
    assert send(client, as_csv(row_per_card(games(3))), replace=True).json()["replaced"] == []
    assert len(history.finished()) == 5


def test_a_dry_run_and_then_a_replacement_in_the_terminal(run, site, history, tmp_path):
    (tmp_path / "old.csv").write_text(SCORECARD, encoding="utf-8")
    (tmp_path / "new.csv").write_text(f"24/12-58\n{MENDED}", encoding="utf-8")
    run("import", "old.csv")
    before = stored(site)
    lines = run("import", "new.csv", "--dry-run")[1].splitlines()
    assert lines[:2] == [
        "1958-12-24  classic  Søren 298, Åse 169",
        "Nothing was saved. One game is new.",
    ]
    assert ("--replace" in lines[-1], stored(site)) == (True, before)
    run("import", "new.csv", "--replace")
    [game] = history.finished()
    run("export", "-o", "pad.xlsx")
    [copy] = read((tmp_path / "pad.xlsx").read_bytes()).records
    assert (copy.id, totals(copy)) == (game.id, {"Søren": 298, "Åse": 169})


def test_a_games_date_can_be_changed(client, history):
    first, second = evening({"Ida": 9}), evening({"Ida": 20}, day=1)
    add(client, first, second)
    url = f"/history/games/{second.id}/date?lang=en"
    assert "has not come yet" in text_of(client.post(url, data={"day": "2099-01-01"}))
    client.post(url, data={"day": "1958-12-24"})
    assert "24 December 1958" in text_of(client.get(f"/history/games/{second.id}"))
    assert [total for _, total in career_of(history.database, history.named("Ida")).totals] == [
        20,
        9,
    ]
    assert len(read(client.get("/history/export").content).records) == 2


def test_a_pad_is_offered_as_xlsx_before_csv(client):
    record = evening({"=Ida": 20})
    add(client, record)
    first, second = re.findall(
        r'href="(/history[^"]*\.(?:xlsx|csv))"', client.get(f"/history/games/{record.id}").text
    )
    assert (first[-4:], second[-3:]) == ("xlsx", "csv")
    assert totals(read(client.get(first).content).records[0]) == {"=Ida": 20}
    assert client.get(f"/t/{ApiTable.new(client).id}/export.xlsx").content.startswith(b"PK")


def test_who_had_the_extra_roll_can_be_mended(client, history, run):
    send(client, SCORECARD.encode())
    for row, ruleset, had in [
        ("Extra roll;yes;", "classic+extra-roll", [True, False]),
        ("Extra roll;;yes", "classic+extra-roll", [False, True]),
        ("", "classic", [False, False]),
    ]:
        mended = f"{SCORECARD}\n{row}".encode()
        assert send(client, mended).status_code == 409
        send(client, mended, replace=True)
        [game] = history.finished()
        assert (str(game.rules), [one.who.extra_roll for one in game.results]) == (ruleset, had)
        lines = run("export", "--results")[1].splitlines()[1:]
        assert [line.endswith(";1;0") for line in lines] == had
        assert ("(extra" in run("history", "--lang", "en")[1]) == any(had)


def test_a_date_among_other_words_can_be_turned_down_on_the_page(client, history):
    draft = upload(client, pad("birthday-in-title").encode())
    assert "The date is taken to be 3 May 1944, from “Mormors 80" in text_of(client.get(draft))
    assert "1944" not in text_of(client.get(draft, params={"title_dates": "ignore"}))
    save(client, draft, **dated("May 2024", "3 May 1944"))
    assert day_of(history.finished()[0].finished) == RoughDate(2024, 5)


@pytest.mark.parametrize("flags", [[], ["--no-title-dates"]])
def test_it_can_be_turned_down_in_the_terminal_also_afterwards(site, history, run, flags):
    file = SCORECARDS / "birthday-in-title.csv"
    said = run("import", file)[1]
    assert ("taken to be 3 May 1944" in said, "--no-title-dates --date" in said) == (True, True)
    assert "got another date" in run("import", file, *flags, "--date", "2024-05-03")[1]
    run("import", file)
    assert [game.finished.date() for game in history.finished()] == [date(2024, 5, 3)]


def test_the_page_and_the_terminal_ask_what_x_means(site, client, history, run):
    file = SCORECARDS / "x-and-dash.csv"
    assert "--crosses scored or struck" in run("import", file)[2]
    assert "Ida 206, Bo 136" in run("import", file, "--crosses", "struck", "--dry-run")[1]
    draft = upload(client, file.read_bytes())
    assert "What does x mean?" in text_of(save(client, draft))
    save(client, draft, crosses="scored")
    assert [[one.total for one in game.results] for game in history.finished()] == [[241, 206]]


def test_the_games_without_slips_can_be_taken_and_the_rest_later(site, client, history, run):
    file = SCORECARDS / "two-slips.csv"
    slips = ("Game 2: Ida: Fours cannot score 14", "Game 3: Bo: Fives cannot score 11")
    code, _, refused = run("import", file)
    assert (code, history.finished(), "--skip-invalid takes the other game" in refused) == (
        2,
        [],
        True,
    )
    draft = upload(client, file.read_bytes())
    texts = [refused, text_of(client.get(draft)), text_of(save(client, draft))]
    texts.append(run("import", file, "--skip-invalid")[1])
    assert all(slip in text for slip in slips for text in texts)
    assert len(history.finished()) == 1
    mended = file.read_bytes().replace(b";14;", b";12;").replace(b";11;", b";10;")
    assert len(send(client, mended).json()["added"]) == 2


def test_an_impossible_game_in_a_record_can_be_skipped(client):
    good = evening({"Ida": 20})
    data = write_record([good, evening({"Bo": 29})]).replace(b'"points":29', b'"points":31')
    report = send(client, data, skip_invalid=True, lang="en").json()
    assert (report["added"], report["invalid"][0][:20]) == ([good.id], "Game 2 in the file: ")
