"""The codex, claude and gemini programs as models: without tools, MCP servers or hooks, in a folder of their own."""

import json
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from danseo_llm.model import Completion, ModelError, excerpt
from danseo_llm.program import run

# In place of a coding agent's instructions, which cost thousands of tokens a request.
_SYSTEM_PROMPT = "You judge evidence and reply in JSON."
_USED_A_TOOL = "the CLI used a tool although none was allowed, so its reply is not taken"


@dataclass(frozen=True)
class AgentCli:
    name: str
    program: str
    model: str
    timeout_s: float

    @property
    def description(self) -> str:
        return f"{self.name} without tools, with {self.model or 'its default model'}"

    @property
    def identity(self) -> tuple[str, ...]:
        return self.name, self.model

    @property
    def model_flag(self) -> list[str]:
        return [f"--model={self.model}"] if self.model else []

    def complete(self, prompt: str) -> Completion:
        with tempfile.TemporaryDirectory(prefix="danseo-", ignore_cleanup_errors=True) as folder:
            try:
                return AGENT_CLIS[self.name](self, prompt, Path(folder))
            except (ValueError, LookupError, TypeError, AttributeError):
                raise ModelError(f"{self.name} printed something other than its usual JSON") from None


def _ask_claude(cli: AgentCli, prompt: str, folder: Path) -> Completion:
    # `--bare` would also drop the user's sign-in; `--safe-mode` keeps it.
    flags = [
        "--print", "--tools", "", "--safe-mode", "--strict-mcp-config", "--disable-slash-commands", "--no-chrome",
        "--no-session-persistence", "--system-prompt", _SYSTEM_PROMPT, "--output-format", "json",
    ]  # fmt: skip
    output = json.loads(run([cli.program, *flags, *cli.model_flag], prompt, cli.timeout_s, folder=folder))
    # With `verbose` in the user's settings, it prints every message and the result last.
    result = output[-1] if isinstance(output, list) else output
    usage = result["usage"]
    read = sum(usage.get(f"{kind}input_tokens") or 0 for kind in ("", "cache_creation_", "cache_read_"))
    fault = f"claude failed: {excerpt(result['result'])}" if result["is_error"] else None
    return Completion(result["result"], read, usage["output_tokens"], fault)


# Codex has no one switch. Some tools come with a feature, some with a setting, and some with the model's entry in its
# catalogue.
_CODEX_FEATURES = (
    "apps", "browser_use", "computer_use", "goals", "hooks", "image_generation", "multi_agent", "plugins",
    "shell_snapshot", "shell_tool", "sleep_tool", "tool_suggest", "unbounded_connection_retries", "unified_exec",
    "view_image",
)  # fmt: skip
_CODEX_SETTINGS = (
    *(f"features.{feature}=false" for feature in _CODEX_FEATURES),
    "web_search=disabled",
    "tools.experimental_request_user_input.enabled=false",
    "tools.update_plan.enabled=false",
    "skills.include_instructions=false",
    "project_doc_max_bytes=0",
)
_CODEX_MODEL_WITHOUT_TOOLS: dict[str, object] = {
    "shell_type": "disabled",
    "apply_patch_tool_type": None,
    "experimental_supported_tools": [],
    "supports_search_tool": False,
    "tool_mode": None,
    "multi_agent_version": None,
}


def _ask_codex(cli: AgentCli, prompt: str, folder: Path) -> Completion:
    catalogue = json.loads(run([cli.program, "debug", "models", "--bundled"], "", cli.timeout_s, folder=folder))
    models = {"models": [model | _CODEX_MODEL_WITHOUT_TOOLS for model in catalogue["models"]]}
    settings = [
        *_CODEX_SETTINGS,
        f"model_catalog_json={_write(folder / 'models.json', json.dumps(models))}",
        f"model_instructions_file={_write(folder / 'system.md', _SYSTEM_PROMPT)}",
    ]
    # With `--strict-config`, a version that does not know one of the settings stops, and does not run with the tool.
    flags = [
        "exec", "--strict-config", "--ignore-user-config", "--ignore-rules", "--ephemeral", "--skip-git-repo-check",
        "--sandbox", "read-only", "--json", *(f"--config={setting}" for setting in settings),
    ]  # fmt: skip
    output = run([cli.program, *flags, *cli.model_flag, "-"], prompt, cli.timeout_s, folder=folder)
    events = [json.loads(line) for line in output.split("\n") if line.strip()]
    items = [event["item"] for event in events if "item" in event]
    messages = [item["text"] for item in items if item["type"] == "agent_message"]
    used_a_tool = any(item["type"] not in ("agent_message", "reasoning", "error") for item in items)
    usage = events[-1]["usage"]
    return Completion(
        messages[-1], usage["input_tokens"], usage["output_tokens"], _USED_A_TOOL if used_a_tool else None
    )


_GEMINI_SETTINGS = {
    "tools": {"core": [], "discoveryCommand": ""},
    "hooksConfig": {"enabled": False},
    "skills": {"enabled": False},
    "experimental": {"enableAgents": False},
    "context": {"includeDirectoryTree": False, "memoryBoundaryMarkers": []},
}
_GEMINI_POLICY = '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n'


def _ask_gemini(cli: AgentCli, prompt: str, folder: Path) -> Completion:
    _write(folder / ".gemini" / "settings.json", json.dumps(_GEMINI_SETTINGS))
    flags = [
        "--policy", _write(folder / "deny.toml", _GEMINI_POLICY), "--extensions", "none",
        "--allowed-mcp-server-names", folder.name, "--output-format", "json",
    ]  # fmt: skip
    # It reads a folder's settings only if it trusts the folder. No MCP server has the folder's random name.
    variables = {"GEMINI_CLI_TRUST_WORKSPACE": "true", "GEMINI_SYSTEM_MD": _write(folder / "system.md", _SYSTEM_PROMPT)}
    output = run([cli.program, *flags, *cli.model_flag], prompt, cli.timeout_s, folder=folder, variables=variables)
    result = json.loads(output)
    tokens = [model["tokens"] for model in result["stats"]["models"].values()]
    return Completion(
        result["response"],
        sum(count["prompt"] for count in tokens),
        sum(count["candidates"] + count["thoughts"] for count in tokens),
        _USED_A_TOOL if result["stats"]["tools"]["totalSuccess"] else None,
    )


def _write(path: Path, text: str) -> str:
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return str(path)


AGENT_CLIS: dict[str, Callable[[AgentCli, str, Path], Completion]] = {
    "codex": _ask_codex,
    "claude": _ask_claude,
    "gemini": _ask_gemini,
}
