"""Stand-ins for a language model."""

import json


def data_of(prompt):
    """The objects between the prompt's DATA and END."""
    lines = prompt.splitlines()
    return [json.loads(line) for line in lines[lines.index("DATA") + 1 : lines.index("END")]]


def reply_of(*verdicts, **more):
    """Each verdict is a status and the passages that it cites."""
    rows = [{"row": row, "verdict": v[0], "passages": v[1:]} for row, v in enumerate(verdicts, 1)]
    return json.dumps({"verdicts": rows, **more}, ensure_ascii=False)


def always_supported(prompt):
    """Supports each row with the passage that shares most letters with it."""
    data = data_of(prompt)
    passages = [line for line in data if "passage" in line]

    def closest(text):
        return max(passages, key=lambda passage: len(set(text) & set(passage["text"])))["passage"]

    return reply_of(*(("supported", closest(line["text"])) for line in data if "row" in line))
