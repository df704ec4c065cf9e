"""The `danseo` logger, which `--verbose` prints. Whoever logs outside text redacts it first."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

log = logging.getLogger("danseo")


@contextmanager
def timed(stage: str) -> Iterator[None]:
    """Log how long a block, or a decorated function, takes."""
    start = time.perf_counter()
    try:
        yield
    finally:
        log.debug("%s took %.0f ms", stage, (time.perf_counter() - start) * 1000)
