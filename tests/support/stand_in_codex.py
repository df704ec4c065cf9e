"""Stands in for `codex exec`: finds the red patch in the image, and writes how it was called to CODEX_LOG.

CODEX_REPLY holds JSON whose keys override those of the reply.
"""

import argparse
import json
import os
import sys
from pathlib import Path

from PIL import Image

parser = argparse.ArgumentParser()
parser.add_argument("--image", nargs="+", required=True)
parser.add_argument("--sandbox", choices=["read-only", "workspace-write", "danger-full-access"])
parser.add_argument("--output-schema", type=Path)
for flag in ("--json", "--ephemeral", "--skip-git-repo-check"):
    parser.add_argument(flag, action="store_true")
parser.add_argument("prompt")
assert sys.argv[1] == "exec"
flags = parser.parse_args(sys.argv[2:])

prompt = sys.stdin.buffer.read().decode() if flags.prompt == "-" else flags.prompt
call = {"sandbox": flags.sandbox, "prompt": prompt, "schema": json.loads(flags.output_schema.read_text())}
Path(os.environ["CODEX_LOG"]).write_text(json.dumps(call))

# The page is black on white, so only the patch has much red and little green.
red, green, _ = Image.open(flags.image[0]).convert("RGB").split()
patch = Image.composite(red.point(lambda _: 0), red, green.point(lambda v: 255 * (v > 9))).point(lambda v: v > 250)
left, top, right, bottom = patch.getbbox()
reply = {"found": True, "x": (left + right) / 2, "y": (top + bottom) / 2, "confidence": 0.9, "description": "red"}
decoy = json.dumps({**reply, "x": 1, "y": 1})
for item in (
    {"type": "agent_message", "text": json.dumps(reply | json.loads(os.environ.get("CODEX_REPLY", "{}")))},
    {"type": "command_execution", "aggregated_output": decoy},
):
    print(json.dumps({"type": "item.completed", "item": item}))
print(json.dumps({"type": "turn.completed"}))
