"""The referee's page: on its own, or within a table."""

from fastapi import BackgroundTasks, Response

from yatzy import referee
from yatzy.engine import InvalidInput
from yatzy.i18n import Words
from yatzy.model import Table
from yatzy.referee.topics import point
from yatzy.tables.access import seats_of
from yatzy.web.rendering import page
from yatzy.web.routing import AVisit, Router, RulesInForce, TableIfAny

router = Router(pack="referee")


def ask_at(table: Table, device: str, question: str, words: Words) -> referee.Ruling:
    """The ruling for a device at a table. Raises `InvalidInput` for too long a question."""
    seats, where = seats_of(table, device), table.game or table.rules
    return referee.ask(
        question,
        where,
        words.language,
        seats=seats,
        names=table.names,
        hides_totals=table.hides_totals,
    )


@router.get("/referee")
@router.get("/t/{table_id}/referee")
def ask_referee(
    visit: AVisit,
    table: TableIfAny,
    rules: RulesInForce,
    afterwards: BackgroundTasks,
    q: str = "",
    topic: str = "",
) -> Response:
    """The form, with the ruling on a typed question or a tapped topic."""
    # The referee gets ready while the first question is being typed.
    afterwards.add_task(visit.blocking, referee.warm_up)
    language, ruling, error = visit.words.language, None, None
    try:
        if topic:
            ruling = referee.ruling_on(topic, rules, language)
        elif q.strip() and table:
            ruling = ask_at(table, visit.device, q, visit.words)
        elif q.strip():
            ruling = referee.ask(q, rules, language)
    except InvalidInput as refusal:
        error = refusal
    suggested = [topic for topic, _ in ruling.suggestions] if ruling else []
    return page(
        visit,
        "referee.html",
        rules=rules,
        question=q,
        ruling=ruling,
        error=error,
        disputes=[
            (topic, referee.topic_question(topic, rules, language))
            for topic in referee.DISPUTES
            if point(topic).arises_in(rules) and topic not in suggested
        ],
    )
