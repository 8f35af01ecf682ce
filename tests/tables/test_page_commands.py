"""The commands that only the pages send have ids, versions and permissions like all others."""

from typing import get_args

import pytest

from tests.servers import client_for, refusal_of, serving, tap
from tests.web.devices import host_and_guests
from yatzy.tables.protocol import PAGE_COMMANDS, ApiCommand

FOR_THE_HOST = {
    "choose_look": {"seat": 0, "animal": "mouse", "colour": "yellow"},
    "hide_totals": {"hidden": True},
    "answer": {"request": "any", "grant": True},
    "play_again": {},
    "back_to_lobby": {},
    "choose_first": {"seat": 1},
    "become_host": {},
}
FOR_ANYONE = {"take_seat": {"name": "Bo"}, "dismiss": {}}


def test_the_api_takes_none_of_them(site, client):
    ida, _ = host_and_guests(site, client)
    commands = FOR_THE_HOST | FOR_ANYONE
    in_api = {command.kind() for command in get_args(get_args(ApiCommand)[0])}
    assert PAGE_COMMANDS.keys() - in_api == set(commands)
    for type, fields in commands.items():
        assert ida.api.refused(type, **fields) == (422, "bad_request")


@pytest.mark.parametrize("type", FOR_THE_HOST)
def test_neither_a_guest_nor_a_stranger_may_send_the_hosts(site, client, type):
    ida, bo = host_and_guests(site, client)
    before = ida.table
    assert bo.refused(type, **FOR_THE_HOST[type])[0] == 403
    with client_for(site, headers={"X-Real-IP": "elsewhere"}) as stranger:
        assert tap(stranger, ida.url, type, **FOR_THE_HOST[type]).status_code == 403
        assert stranger.post(f"{ida.url}/screen", json={"code": "1"}).status_code == 403
    assert ida.table == before


def test_a_late_repeat_undoes_nothing_even_after_a_restart(home):
    with serving(home) as site, client_for(site) as client:
        ida, _ = host_and_guests(site, client)
        hide = {"id": "first", "version": ida.table.version, "hidden": True}
        ida.tap("hide_totals", **hide)
        ida.tap("hide_totals", hidden=False)
    with serving(home) as ida.site, client_for(ida.site) as ida.api.client:
        ida.tap("hide_totals", **hide)
        assert not ida.table.hides_totals


def test_a_look_is_not_given_to_whoever_has_moved_into_the_seat(site, client):
    ida, _ = host_and_guests(site, client, begun=False)
    seen = ida.table.version
    ida.tap("move_seat", seat=0, to=1)
    late = ida.send("choose_look", version=seen, **FOR_THE_HOST["choose_look"])
    assert refusal_of(late) == (409, "stale_version")


def test_a_stranger_who_changes_nothing_stores_nothing(site, client):
    ida, _ = host_and_guests(site, client)
    with client_for(site, headers={"X-Real-IP": "elsewhere"}) as stranger:
        changes = site.database.read(lambda db: db.total_changes)
        assert tap(stranger, ida.url, "dismiss").status_code == 200
    assert site.database.read(lambda db: db.total_changes) == changes


def test_a_stranger_cannot_use_up_a_programs_command_id(site, client):
    ida, _ = host_and_guests(site, client)
    with client_for(site, headers={"X-Real-IP": "elsewhere"}) as stranger:
        assert tap(stranger, ida.url, "take_seat", id="move-7", name="Bo").status_code == 200
    assert ida.table.requests
    assert ida.api.do("strike", id="move-7", box="ones")["players"][0]["boxes"] == {"ones": 0}


def test_a_look_that_arrives_just_after_the_start_counts(site, client):
    ida, bo = host_and_guests(site, client, begun=False)
    seen = ida.table.version
    ida.tap("start", first=0)
    bo.tap("choose_look", version=seen, seat=1, animal="mouse", colour="yellow")
    assert ida.table.seats[1].look == ("mouse", "yellow")


@pytest.mark.parametrize("type", ["back_to_lobby", "abandon"])
def test_a_new_player_keeps_their_look_when_their_first_game_is_dropped(site, client, type):
    (ida,) = host_and_guests(site, client, names=["Ida"], begun=False)
    ida.tap("choose_look", **FOR_THE_HOST["choose_look"])
    ida.tap("start")
    ida.tap(type)
    (again,) = host_and_guests(site, client, names=["Ida"])
    assert again.table.seats[0].look == ("mouse", "yellow")
