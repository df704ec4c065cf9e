"""`danseo case`."""

import click

from danseo.cli.case import decide, gather, review

case = click.Group(
    "case",
    help="Research in several steps: you reason, Danseo keeps the books and checks your citations.",
    commands=[
        gather.open_case,
        gather.add,
        gather.apply,
        gather.next_action,
        gather.read,
        decide.attest,
        decide.bind,
        decide.amend,
        review.show,
        review.report,
        review.list_cases,
        review.remove,
    ],
)
