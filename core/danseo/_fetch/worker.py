"""The program of a worker process. It is sent the caller's settings and then a job, and answers each."""

import gc
import os
import pickle
import queue
import threading
from typing import IO, Any

from danseo._fetch.chain import Chain
from danseo._fetch.extract import extract_page
from danseo._fetch.workers import Job, Outcome, pass_on
from danseo.errors import InputError
from danseo.hookspecs.extractors import Extractor
from danseo.models.page import Page
from danseo.runtime import Runtime

# As in the `danseo` process: imports and parsing make many objects and little garbage.
_ALLOCATIONS_PER_COLLECTION = 50_000


def main() -> None:
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    messages: queue.SimpleQueue[Any] = queue.SimpleQueue()
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # What a library prints or reads must not get into the exchange.
    for standard in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), standard)
    threading.Thread(target=_listen, args=(incoming, messages), daemon=True).start()
    _send(outgoing, os.getpid())
    settings = None
    while True:
        if (asked := messages.get()) != settings:
            settings, runtime = asked, _runtime(asked)
        _send(outgoing, "ready")
        _send(outgoing, _outcome(runtime, messages.get()))


def _listen(incoming: IO[bytes], messages: "queue.SimpleQueue[Any]") -> None:
    pass_on(incoming, messages)
    # The caller is gone, perhaps killed, and nobody is left to stop the work.
    os._exit(0)


def _send(outgoing: IO[bytes], message: object) -> None:
    pickle.dump(message, outgoing, pickle.HIGHEST_PROTOCOL)
    outgoing.flush()


def _runtime(settings: dict[str, Any]) -> Runtime:
    profile = settings["profile"].model_copy(update={"named_plugins": set()})
    runtime: Runtime = Runtime(
        **{**settings, "profile": profile}, extract=lambda response: extract_page(runtime, response), is_worker=True
    )
    runtime.registry.all(Extractor)
    return runtime


def _outcome(runtime: Runtime, job: Job) -> Outcome:
    chain, registry = Chain(runtime), runtime.registry
    loaded = {extractor.name: extractor for extractor in registry.all(Extractor)}
    result: Page | InputError | None
    try:
        if missing := [name for name in job.extractors if name not in loaded]:
            result = Page(state="error", reason=f"the extractor {missing[0]} does not load in a worker process")
        elif job.selector is None:
            result = chain.first_page([loaded[name] for name in job.extractors], job.count, job.response)
        else:
            result = chain.read_element(job.response, job.selector)
    except InputError as error:
        result = error
    faults = {plugin.name: plugin.faults for plugin in registry.plugins}
    for plugin in registry.plugins:
        plugin.faults = []
    return Outcome(result, faults)


if __name__ == "__main__":
    main()
