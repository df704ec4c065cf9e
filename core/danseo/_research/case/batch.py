"""Reading the steps of `case apply`, and naming those that fail."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from danseo._research.case.actions import action_of
from danseo._research.case.draft import Action, Draft
from danseo.errors import DanseoError, InputError
from danseo.files import validate
from danseo.korean.text import squash
from danseo.models.steps import AddStep, AmendStep, AttestStep, BindStep, Step

MAX_STEPS = 100
_KINDS: dict[str, type[Step]] = {"add": AddStep, "attest": AttestStep, "bind": BindStep, "amend": AmendStep}


def actions_of(
    case: str, steps: Sequence[Step | Mapping[str, Any]], backends: Sequence[str], max_results: int, allow_tab: bool
) -> list[Action]:
    """Every step is read before the first one runs."""
    if not isinstance(steps, list | tuple) or not 0 < len(steps) <= MAX_STEPS:
        raise InputError(f'give an array of 1 to {MAX_STEPS} steps, such as [{{"do": "add", "search": "…"}}].')
    actions: list[Action] = []
    refusals: list[str] = []
    for number, given in enumerate(steps, 1):
        with _naming(number):
            step = _read(given)
            if step.case is not None and squash(step.case) != squash(case):
                raise InputError(f"it is for {step.case}, not {case}.")
            action = action_of(step, backends, max_results, allow_tab=allow_tab)
            actions.append(_numbered(number, step, len(steps), refusals, action))
    return actions


def forgiving(action: Action) -> Action:
    """For `open`, which must give the case's id whatever becomes of its searches."""
    failed = False

    def run(draft: Draft) -> None:
        nonlocal failed
        try:
            if not failed:
                action(draft)
        except DanseoError as error:
            failed = True
            draft.warnings.append(str(error))

    return run


def _read(given: object) -> Step:
    if isinstance(given, Step):
        return given
    kind = given.get("do") if isinstance(given, Mapping) else None
    if not isinstance(kind, str) or kind not in _KINDS:
        raise InputError(f'a step is an object whose "do" is one of {", ".join(_KINDS)}.')
    return validate(_KINDS[kind], given, f"the {kind} step")


def _numbered(number: int, step: Step, last: int, refusals: list[str], action: Action) -> Action:
    """After a refusal the other steps are still checked, so that one more call can mend them all."""

    def run(draft: Draft) -> None:
        if number == 1:
            refusals.clear()
        if not isinstance(step, AddStep):
            try:
                action(draft)
            except InputError as error:
                refusals.append(f"step {number}: {error}")
        elif not refusals:
            with _naming(number):
                action(draft)
        if refusals and number == last:
            raise InputError(f"{' '.join(refusals)} No step was recorded. Send them all again, with these mended.")

    return run


@contextmanager
def _naming(number: int) -> Iterator[None]:
    try:
        yield
    except DanseoError as error:
        error.args = (f"step {number}: {error} No step was recorded.",)
        raise
