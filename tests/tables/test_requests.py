"""What the host is asked on the pages, and what guests are told."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest

from tests.servers import ApiTable, arrange, client_for, refusal_of, serving, tap
from tests.web.devices import Device, host_and_guests


@pytest.mark.parametrize(
    ("command", "question"),
    [
        ({"type": "undo"}, "May Bo take back 0 in Yatzy?"),
        ({"type": "undo_last"}, "May Bo take back 0 in Yatzy?"),
        ({"type": "correct", "seat": 1, "box": "yatzy", "points": 50}, "from 0 to 50?"),
        ({"type": "swap", "seat": 1, "box": "chance", "other_box": "ones"}, "Bo has 16 in Chance"),
    ],
)
@pytest.mark.parametrize("is_household", [False, True])
def test_whoever_moved_last_must_ask_once_the_game_is_over(
    site, client, command, question, is_household
):
    ida, bo = host_and_guests(site, client)
    ida.api.play_out()
    if command["type"] == "swap":
        ida.api.do("correct", seat=1, box="chance", dice=[1, 1, 1, 6, 6])
    bo, game = Device(site, bo.api, is_guest=not is_household), ida.table.game
    assert 'id="undo"' in bo.html()
    assert "Asking the host" in bo.tap(**command)
    assert question in ida.sees()
    reopens = "undo" in command["type"]
    assert ("It may change the result" if reopens else "Then the win goes to Bo.") in ida.sees()
    ida.answer(grant=False)
    assert "The host said no" in bo.sees()
    assert ida.table.game == game
    bo.tap(**command)
    ida.answer(grant=True)
    assert ida.table.game != game


def test_the_host_is_told_when_a_yes_gives_another_winner(site, client):
    ida, bo = host_and_guests(site, client)
    ida.api.play_out()
    for box in ida.table.rules.box_ids:
        for seat in (0, 1):
            if ida.table.game.players[seat].pad.boxes[box]:
                ida.api.do("correct", seat=seat, box=box, points=0)
    ida.api.do("correct", seat=0, box="chance", points=20)
    bo.tap("correct", seat=1, box="chance", points=19)
    assert "It may change the result" in ida.sees()
    bo.tap("correct", seat=1, box="chance", points=30)
    assert "Then the win goes to Bo." in ida.sees()


def test_a_namesake_and_the_host_are_told_that_the_name_has_a_seat(site, client):
    ida, bo = host_and_guests(site, client)
    assert "Only if it is the same person" in bo.tap("take_seat", name="ida")
    assert "Only if it is the same person" in ida.sees()


def test_after_the_end_a_guest_may_ask_for_a_seat_but_not_rename_one(site, client):
    ida, bo = host_and_guests(site, client)
    ida.api.play_out()
    assert bo.refused("rename", seat=1, name="Ida 2") == (403, "game_closed")
    assert 'id="edit-1"' not in bo.html("/players")
    assert "Asking the host" in bo.tap("take_seat", name="Ida")


def test_a_host_reopens_tonights_game_at_once_and_is_asked_about_an_older_one(site, client):
    host = Device(site, ApiTable.new(client, mode="real"))
    host.api.play_out()
    host.tap("undo_last")
    assert host.table.status == "playing"
    host.api.play_out()
    arrange(
        site.tables, host.api.id, lambda t: replace(t, finished=t.finished - timedelta(hours=7))
    )
    assert "It may change the result" in host.tap("undo_last")
    assert host.table.status == "finished"


@pytest.mark.parametrize("grant", [True, False])
def test_an_answer_that_is_sent_twice_counts_once_and_is_no_error(site, client, grant):
    ida, bo = host_and_guests(site, client)
    ida.api.play_out(last_turns=25)
    bo.tap("undo")
    answer = {"request": ida.table.requests[0].id, "grant": grant}
    ida.tap("answer", **answer)
    once = ida.table
    ida.tap("answer", **answer)
    assert ida.table == once
    assert len(once.game.players[1].pad.entries) == 2 - grant
    if not grant:
        turned = ida.send("answer", **answer | {"grant": True})
        assert refusal_of(turned) == (422, "request_gone")
    bo.tap("dismiss")
    ida.tap("answer", **answer)


def test_a_request_outlasts_being_sent_twice_and_another_change(site, client):
    ida, bo = host_and_guests(site, client)
    ida.api.play_out(last_turns=26)
    bo.tap("take_seat", name="Ida")
    asked = ida.table.requests
    bo.tap("take_seat", name="Ida")
    bo.tap("undo")
    assert len(ida.table.game.players[1].pad.entries) == 1
    assert ida.table.requests == asked


def test_each_phone_is_told_of_a_seat_that_another_has_moved_until_it_says_ok(home):
    with serving(home) as site, client_for(site) as client:
        ida, bo, karla = host_and_guests(site, client, ["Ida", "Bo", "Karla"])
        assert "this phone" not in ida.tap("hand", seat=1, to=2)
    with serving(home) as site, client_for(site) as client:
        for device in (ida, bo, karla):
            device.site, device.api.client = site, client
        assert "Bo’s seat has been moved away from this phone." in bo.sees()
        assert "Bo now plays on this phone." in karla.sees()
        assert "this phone" not in karla.tap("dismiss")
        assert "this phone" not in bo.tap("take_seat", name="Bo")
        ida.answer(grant=True)
        assert "this phone" not in bo.sees()
        assert "Bo’s seat has been moved away" in karla.sees()
        ida.tap("remove", seat=1)
        assert "The host has removed Bo" in bo.sees()


def test_guests_are_told_what_to_do_when_the_host_does_not_answer(site, client):
    ida, bo = host_and_guests(site, client)
    assert "/no-answer" in bo.html()
    assert "/no-answer" not in ida.html() + ida.html("/menu")
    assert "start page. Tap “Take over as host”." in bo.sees("/no-answer")
    # The steps work, on the computer's own screen.
    client.cookies.clear()
    assert ida.url in client.get("/").text
    assert "Take over as host" in client.get(ida.url).text
    tap(client, ida.url, "become_host")
    tap(client, ida.url, "hand", seat=0, to=1)
    bo.tap("strike", box="ones")


def test_what_has_changed_is_marked_for_those_who_had_agreed(home):
    def marked(device):
        return re.findall("<mark>(.*?)</mark>", device.html().partition('id="changes"')[2])

    with serving(home) as site, client_for(site) as client:
        ida, bo = host_and_guests(site, client, begun=False, rules="forced+yatzy=75+rolls=2")
        ida.tap("set_rules", rules="yatzy=100+rolls=2")
        karla = Device(site, ida.api.guest("Karla"), is_guest=True)
        ida.tap("set_hints", seat=0, allowed=True)
    with serving(home) as site, client_for(site) as client:
        for device in (ida, bo, karla):
            device.site, device.api.client = site, client
        assert marked(bo) == ["Yatzy scores 100 · Hints for Ida", "Forced order"]
        assert "<dt><mark>Yatzy scores 100</mark>" in bo.html()
        assert "<mark>" not in karla.html() + ida.html()
        bo.tap("agree")
        assert "<mark>" not in bo.html()
        ida.tap("set_rules", rules="yatzy=100+rolls=2", mode="virtual")
        assert marked(bo) == ["Dice on the screen"]


@pytest.mark.parametrize(
    ("other", "label"), [("Bedstemor Inge", "Bedstemor Karen’s"), ("Bo", "Bedstemor’s")]
)
def test_undo_shortens_a_name_only_if_that_still_says_whose(site, client, other, label):
    host = Device(site, ApiTable.new(client, ["Bedstemor Karen", other], mode="real"))
    assert f"Undo {label} 3 in Ones" in host.tap("score", box="ones", points=3)
