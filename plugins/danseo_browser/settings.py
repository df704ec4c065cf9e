"""The profile's `[settings.browser]` table."""

from pydantic import BaseModel, ConfigDict, Field

from danseo import PluginContext
from danseo.files import validate


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    executable_path: str | None = None
    flags: list[str] = Field(default_factory=list)
    """Further command-line flags for a Chromium that Danseo starts."""


def settings_of(context: PluginContext) -> Settings:
    return validate(Settings, context.settings, "the profile's [settings.browser]")
