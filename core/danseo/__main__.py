"""The `danseo` process."""

import gc
import sys

_ALLOCATIONS_PER_COLLECTION = 50_000


def start() -> int:
    # Imports make many objects and no garbage, and the process's end frees everything. Collecting less often, and
    # not at all on the way out, takes about a tenth off a short command.
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    from danseo.cli import main

    status = main()
    gc.freeze()
    return status


if __name__ == "__main__":
    sys.exit(start())
