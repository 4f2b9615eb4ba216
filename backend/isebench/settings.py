"""Settings of the API, the workers and the command line, from ISEBENCH_* variables."""

from pathlib import Path

from platformdirs import user_cache_path, user_data_path
from pydantic import DirectoryPath, Field, PositiveInt
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ISEBENCH_", env_ignore_empty=True)

    data_dir: Path = Field(default_factory=lambda: user_data_path("isebench"))
    cache_dir: Path = Field(default_factory=lambda: user_cache_path("isebench"))
    database_url: str | None = None
    """A PostgreSQL or SQLite URL. Without it, the store is a SQLite file in `data_dir`."""
    redis_url: str = "redis://127.0.0.1:6379/0"
    max_cycles: PositiveInt = 100_000_000
    calibration_dir: DirectoryPath | None = None
    """What `isebench calibrate --output` wrote. A file there replaces the shipped one."""
    liberty: Path | None = None
    """The cell library of the area data in `calibration_dir`, for synthesis on request."""
