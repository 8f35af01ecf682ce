from dataclasses import replace

from tests.servers import ApiTable, arrange, client_for, phone_for, refusal_of, serving


def asked(table, question, client=None):
    headers = {} if client else {"Authorization": f"Bearer {table.token}"}
    answer = (client or table.client).post(
        f"{table.url}/ask", json={"question": question}, headers=headers
    )
    assert answer.status_code == 200, answer.text
    return answer.json()


def test_the_ruling_is_for_the_table_as_it_stands(client):
    table = ApiTable.new(client, rules="rolls=2")
    table.do("roll")
    assert asked(table, "må jeg slå igen")["reply"] == "yes"
    state = table.do("roll")
    ruling = asked(table, "må jeg slå igen")
    assert (ruling["topic"], ruling["reply"]) == ("rolls_per_turn", "no")
    assert asked(table, "can I take chance now")["dice"] == state["dice"]
    assert table.state == state


def test_hidden_totals_are_not_given_away(site, client):
    table = ApiTable.new(client, ["Ida", "Bo"], mode="real")
    table.do("score", box="chance", points=23)
    assert "23" in asked(table, "Hvem fører?")["answer"]
    arrange(site.tables, table.id, lambda now: replace(now, hides_totals=True))
    for question in ("Hvem fører?", "fører jeg?", "who is winning?"):
        ruling = asked(table, question)
        assert ruling["reply"] is None
        assert "23" not in ruling["answer"]
        assert "skjult" in ruling["answer"] or "hidden" in ruling["answer"]


def test_each_device_asks_for_itself(client):
    host = ApiTable.new(client, ["Ida"], lobby=True)
    guest = host.guest("Bo")
    assert asked(guest, "can five alike be a full house?")["reply"] == "no"
    guest.do("agree")
    host.do("start", first=1)
    assert [asked(who, "is it my turn?")["reply"] for who in (host, guest)] == ["no", "yes"]
    assert "Bo’s turn" in asked(host, "whose turn is it?", client)["answer"]


def test_bad_questions_are_refused(client):
    table = ApiTable.new(client)
    too_long = client.post(f"{table.url}/ask", json={"question": "x" * 501})
    assert refusal_of(too_long) == (422, "question_too_long")
    assert client.post(f"{table.url}/ask", json={}).status_code == 422
    assert client.post("/api/tables/abcdef/ask", json={"question": "bonus"}).status_code == 404


def test_a_guest_may_ask_and_gets_no_link_that_is_closed_to_guests(home):
    with serving(home, lan=True) as site, client_for(site) as client, phone_for(site) as phone:
        table = ApiTable.new(client, rules="maxi")
        assert asked(table, "what is the bonus?", phone)["topic"] == "bonus"
        path = f"/t/{table.id}/referee?q=what is the average score"
        assert 'href="/coach?rules=maxi"' in client.get(path).text
        assert "Other figures are for the coach" in phone.get(path).text
        assert "/coach?" not in phone.get(path).text
