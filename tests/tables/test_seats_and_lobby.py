"""Who may do what at a table, and agreeing before the start."""

import pytest

from tests.servers import ApiTable, client_for, refusal_of, serving


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture
def host(client):
    return ApiTable.new(client, ["Ida", "Bo"], mode="real", lobby=True)


@pytest.fixture
def bo(host):
    return host.guest("Bo")


def begin(host, *guests):
    for guest in guests:
        guest.do("agree")
    return host.do("start", first=0)


def column(state, key):
    return [player[key] for player in state["players"]]


def ask_for_seat(table, name):
    return refusal_of(table.client.post(f"{table.url}/seats", json={"name": name}))


def test_the_game_starts_once_every_phone_has_agreed(host, bo):
    aase = host.guest("Åse")
    assert column(host.state, "name") == ["Ida", "Bo", "Åse"]
    assert host.refused("strike", box="ones") == (422, "not_started")
    assert "Bo and Åse" in host.send("start").json()["error"]["message"]
    assert column(bo.do("agree"), "agreed") == [True, True, False]
    assert host.refused("start") == (422, "not_agreed")
    aase.do("agree")
    assert host.refused("start", first=3) == (422, "no_such_seat")
    assert host.do("start", first=2)["order"] == [2, 0, 1]
    assert host.refused("set_rules", rules="forced") == (422, "already_started")
    assert host.refused("set_hints", seat=0, allowed=True) == (422, "already_started")
    assert host.refused("start") == bo.refused("agree") == (422, "already_started")


@pytest.mark.parametrize(
    ("change", "still_agreed"),
    [
        ({"type": "set_rules", "rules": "forced"}, False),
        ({"type": "set_rules", "rules": "classic", "mode": "virtual"}, False),
        ({"type": "set_hints", "seat": 0, "allowed": True}, False),
        ({"type": "join", "name": "Åse", "hints": True}, False),
        ({"type": "join", "name": "Åse"}, True),
        ({"type": "set_rules", "rules": "CLASSIC"}, True),
    ],
)
def test_changing_the_terms_clears_the_agreements(host, bo, change, still_agreed):
    bo.do("agree")
    assert host.do(**change)["players"][1]["agreed"] is still_agreed


def test_nobody_agrees_to_rules_that_they_have_not_seen(host, bo):
    seen = bo.state["version"]
    host.do("set_rules", rules="forced")
    assert bo.refused("agree", version=seen) == (409, "stale_version")


def test_the_highest_die_begins_and_those_tied_roll_again(site, host):
    host.do("join", name="Åse")
    site.settings.roller.give(6, 2, 6, 3, 4)
    state = host.do("start")
    assert state["roll_off"] == [[[0, 6], [1, 2], [2, 6]], [[0, 3], [2, 4]]]
    assert state["current"] == 2


def test_only_the_host_arranges_the_table(host, bo):
    for command in [
        {"type": "set_rules", "rules": "forced"},
        {"type": "set_hints", "seat": 1, "allowed": True},
        {"type": "join", "name": "Åse", "hints": True},
        {"type": "join", "name": "Robot", "computer": "easy"},
        {"type": "move_seat", "seat": 1, "to": 0},
        {"type": "hand", "seat": 0, "to": 1},
        {"type": "start"},
    ]:
        assert bo.refused(**command) == (403, "host_only")
    assert bo.refused("leave", seat=0) == (403, "not_your_seat")
    assert column(host.do("move_seat", seat=1, to=0), "name") == ["Bo", "Ida"]
    begin(host, bo)
    assert bo.do("strike", box="ones")["current"] == 1


def test_only_a_seats_holder_or_the_host_moves_for_it(host, bo):
    begin(host, bo)
    not_yours = (403, "not_your_seat")
    assert bo.refused("strike", box="ones") == not_yours
    host.do("score", box="ones", points=3)
    assert bo.refused("undo") == (422, "nothing_to_undo")
    assert bo.refused("undo", seat=0) == bo.refused("leave", seat=0) == not_yours
    assert bo.refused("correct", seat=0, box="ones", points=1) == not_yours
    host.do("score", box="twos", points=4)
    assert column(host.do("undo"), "boxes") == [{}, {"twos": 4}]
    assert column(bo.do("undo"), "boxes") == [{}, {}]


def test_one_phone_holds_a_parents_seat_and_a_childs(host, bo):
    bo.do("join", name="Karla")
    assert column(bo.do("agree"), "agreed") == [True] * 3
    begin(host)
    host.do("strike", box="ones")
    bo.do("strike", box="twos")
    bo.do("strike", box="threes")
    assert column(bo.do("undo"), "boxes") == [{"ones": 0}, {"twos": 0}, {}]


def test_a_seat_that_is_taken_cannot_be_taken(host, bo):
    assert ask_for_seat(host, "bo") == (422, "seat_taken")
    begin(host, bo)
    assert ask_for_seat(host, "Ida") == (422, "seat_taken")
    assert ask_for_seat(host, "Åse") == (422, "ask_the_host")


def test_the_host_hands_a_dead_phones_seat_on(host, bo):
    aase = host.guest("Åse")
    begin(host, bo, aase)
    host.do("strike", box="ones")
    assert column(host.do("hand", seat=1, to="anyone"), "on_offer") == [False, True, False]
    assert bo.refused("strike", box="ones") == (403, "not_at_table")
    spare = host.guest("Bo")
    spare.do("strike", box="ones")
    host.do("hand", seat=1, to=2)
    assert spare.refused("undo") == (403, "not_at_table")
    assert aase.do("undo")["current"] == 1
    host.do("hand", seat=1, to="host")
    assert aase.refused("strike", box="ones") == (403, "not_your_seat")
    assert host.refused("hand", seat=1, to=9) == (422, "no_such_seat")


def test_giving_up_a_seat_can_be_sent_twice(host, bo):
    host.do("set_rules", id="the hosts", rules="forced")
    left = bo.do("leave", id="bye", seat=1)
    assert column(left, "name") == ["Ida"]
    assert bo.do("leave", id="bye", seat=1, version=left["version"] - 1) == left
    assert bo.refused("agree", id="the hosts") == (403, "not_at_table")
    assert host.refused("leave", seat=0) == (422, "no_players")


def test_a_second_host_joins_the_first(client, host):
    second = ApiTable(client, client.post(f"{host.url}/hosts"))
    second.do("start", first=0)
    assert host.do("strike", box="ones")["current"] == 1


def test_seats_outlive_a_restart_and_no_token_is_stored(home):
    with serving(home) as site, client_for(site) as client:
        host = ApiTable.new(client, lobby=True)
        bo = host.guest("Bo")
        bo.do("agree")
        client.post("/", data={"name": ["Åse"]})
        tokens = [host.token, bo.token, client.cookies["yatzy_device"]]
    stored = b"".join(file.read_bytes() for file in home.iterdir() if file.is_file())
    assert host.id.encode() in stored
    assert not any(token.encode() in stored for token in tokens)
    assert min(map(len, [host.id, *tokens])) >= 24
    with serving(home) as site, client_for(site) as client:
        host.client = bo.client = client
        host.do("start", first=1)
        assert bo.do("roll")["rolls_left"] == 2
