"""The case commands that record the agent's judgement."""

import click

from danseo.cli.case.common import ListCommand, cases_of, one_of, show_result
from danseo.commandkit import App, command, judges_on_option
from danseo.errors import InputError

cite_option = click.option("--cite", multiple=True, metavar="REF...", help="Passages or rows: p1:7 p2:t1:r5.")
calc_option = click.option(
    "--calc",
    metavar="EXPR",
    help="Derive it from cited numbers, slots and tables: 'b - a', 'days(2020-03-01, 2020-04-15)', "
    "'count(p1:t1, 연도 >= 2000)', 'count(p1:4, p2:7)', "
    "'max(p1:t1, 관객)', 'nth(p1:t1, 4, 메달 == 은)', 'whole(25, p1:t1, p2:t1)'.",
)
because_option = click.option(
    "--because", metavar="TEXT", help="Why a citation in other words says it; the row is then weak."
)


@command("attest", cls=ListCommand)
@click.argument("case")
@click.argument("rows", nargs=-1, required=True)
@click.option("--supports", is_flag=True, help="The citations prove the constraint.")
@click.option("--contradicts", is_flag=True, help="The citations rule it out.")
@click.option("--answer", metavar="VALUE", help="For ask or an item: a value that stands in the citations.")
@cite_option
@calc_option
@because_option
@judges_on_option
def attest(
    app: App,
    case: str,
    rows: tuple[str, ...],
    supports: bool,
    contradicts: bool,
    answer: str | None,
    cite: tuple[str, ...],
    calc: str | None,
    because: str | None,
) -> None:
    """Settle ROWS (c1 c2, or ask, or an item) with citations, which are checked."""
    if supports and answer is not None:
        supports = False  # As in `c3 ask --supports --answer V`.
    one_of(required=calc is None, supports=supports, contradicts=contradicts, answer=answer)
    show_result(
        app,
        cases_of(app).attest(
            case, *rows, cite=cite, answer=answer, contradicts=contradicts, calc=calc, because=because
        ),
    )


@command("bind", cls=ListCommand)
@click.argument("case")
@click.argument("slot")
@click.argument("value")
@cite_option
@calc_option
@because_option
@judges_on_option
@click.option("--via", metavar="ROW", help="The constraint that leads to the value; the citations attest it too.")
@click.option("--subject-of", multiple=True, metavar="ROW...", help="The rows that are about this value, not about x.")
@click.option("--alias", "aliases", multiple=True, metavar="NAME", help="Another name of the same thing.")
@click.option("--reject", metavar="WHY", help="Rule the value out instead.")
def bind(
    app: App,
    case: str,
    slot: str,
    value: str,
    cite: tuple[str, ...],
    calc: str | None,
    because: str | None,
    via: str | None,
    subject_of: tuple[str, ...],
    aliases: tuple[str, ...],
    reject: str | None,
) -> None:
    """Give SLOT a VALUE that stands in the citations. The slot x is the entity that is sought."""
    one_of(cite=cite or calc, reject=reject)
    cases = cases_of(app)
    if reject is not None:
        update = cases.reject(case, slot, value, reject)
    else:
        update = cases.bind(
            case, slot, value, cite=cite, calc=calc, via=via, subject_of=subject_of, aliases=aliases, because=because
        )
    show_result(app, update)


@command("amend", cls=ListCommand)
@click.argument("case")
@click.option("--split", multiple=True, metavar="ROW SPAN...", help="Split a constraint into verbatim spans.")
@click.option("--reword", nargs=2, metavar="ROW TEXT", help="Reword a row; once there are pages, it can only be weak.")
@click.option("--merge", multiple=True, metavar="ROW ROW TEXT...", help="Put one row in the place of several.")
@click.option("--add", metavar="TEXT", help="Add a row.")
@click.option("--waive", nargs=2, metavar="ROW WHY", help="Go on without it; the best status is complete-with-waivers.")
@click.option("--retract", metavar="ENTRY", help="Take back an entry (e7) or a page (p3), and what rested on it.")
@judges_on_option
def amend(
    app: App,
    case: str,
    split: tuple[str, ...],
    waive: tuple[str, str] | None,
    retract: str | None,
    reword: tuple[str, str] | None,
    merge: tuple[str, ...],
    add: str | None,
) -> None:
    """Repair the plan, or take something back."""
    one_of(split=split, reword=reword, merge=merge, add=add, waive=waive, retract=retract)
    cases = cases_of(app)
    if split:
        update = cases.split(case, split[0], split[1:])
    elif words := reword or merge:
        if len(words) < (2 if reword else 3):
            raise InputError("--merge takes two rows or more, and then the new row's text.")
        update = cases.reword(case, words[:-1], words[-1])
    elif add is not None:
        update = cases.reword(case, [], add)
    elif waive:
        update = cases.waive(case, *waive)
    else:
        update = cases.retract(case, retract or "")
    show_result(app, update)
