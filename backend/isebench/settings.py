"""Settings of the API, the workers and the command line, from ISEBENCH_* variables."""

import re
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_cache_path, user_data_path
from pydantic import (
    AfterValidator,
    BeforeValidator,
    DirectoryPath,
    Field,
    PositiveInt,
    SecretStr,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from isebench.redis_url import check_redis_url

Words = Annotated[
    list[str],
    NoDecode,
    BeforeValidator(lambda v: v.lower().replace(",", " ").split() if isinstance(v, str) else v),
]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ISEBENCH_", env_ignore_empty=True)

    data_dir: Path = Field(default_factory=lambda: user_data_path("isebench"))
    cache_dir: Annotated[Path, AfterValidator(Path.absolute)] = Field(
        default_factory=lambda: user_cache_path("isebench")
    )
    database_url: str | None = None
    """A PostgreSQL or SQLite URL. Without it, the store is a SQLite file in `data_dir`."""
    redis_url: Annotated[str, AfterValidator(check_redis_url)] = "redis://127.0.0.1:6379/0"
    calibration_dir: DirectoryPath | None = None
    """What `isebench calibrate --output` wrote. A file there replaces the shipped one."""
    liberty: Path | None = None
    """The cell library of the area data in `calibration_dir`, for synthesis on request."""
    ihp_liberty: Path | None = None
    """IHP's standard cells. With them, a plug-in's unit is calibrated in `ihp-130`, not scaled."""
    plugins: DirectoryPath | None = None
    """A folder of plug-ins, or one plug-in."""
    log_format: Literal["text", "json"] = "text"

    token: SecretStr | None = None
    """Needed to submit and to cancel."""
    private: bool = False
    """Reading needs the token too."""
    allowed_hosts: Words = []
    """The server's public names. Its addresses, `localhost` and its own name are always allowed."""
    trusted_proxies: Words = ["127.0.0.1", "::1"]
    """Addresses or networks whose X-Forwarded-For and X-Forwarded-Proto are believed."""

    own_machine: bool = False
    """Only this machine reaches the server. `isebench api` sets it when it listens on loopback."""
    allow_sources: bool | None = None
    """Whether users may have their own sources and binaries run. By default, only on a server of
    one's own: one without a token, that only this machine reaches."""

    max_cycles: PositiveInt = 100_000_000
    max_seconds: PositiveInt = 600
    max_memory_mb: PositiveInt = 2048
    max_request_bytes: PositiveInt = 1024 * 1024
    max_upload_bytes: PositiveInt = 12 * 1024 * 1024
    max_queued_checks: PositiveInt = 64
    max_queued_checks_per_client: PositiveInt = 8
    max_queued_runs: PositiveInt = 20_000
    max_queued_runs_per_client: PositiveInt = 4_000
    max_queued_syntheses: PositiveInt = 32
    max_queued_syntheses_per_client: PositiveInt = 8
    max_submissions_per_minute: PositiveInt = 600
    max_cache_mb: PositiveInt = 4096

    @field_validator("token")
    @classmethod
    def _hard_to_guess(cls, token: SecretStr | None) -> SecretStr | None:
        if token is None:
            return None
        # A secret that was read from a file often ends in a newline.
        text = token.get_secret_value().strip()
        if not re.fullmatch(r"[!-~]{16,}", text):
            raise ValueError(
                "A token has 16 or more ASCII characters and no space. "
                "`openssl rand -hex 24` makes one"
            )
        return SecretStr(text)

    @field_validator("private")
    @classmethod
    def _needs_a_token(cls, private: bool, info: ValidationInfo) -> bool:
        if private and not info.data.get("token"):
            raise ValueError("A private server needs ISEBENCH_TOKEN")
        return private

    @field_validator("allowed_hosts")
    @classmethod
    def _bare_names(cls, names: list[str]) -> list[str]:
        for name in names:
            if not re.fullmatch(r"[a-z0-9_.-]+|\*", name):
                raise ValueError(f"Give names such as bench.example.org, not {name}")
        return names
