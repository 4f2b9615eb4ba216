"""Trees of source files, each under its digest and with its origin."""

import os
from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cached_property
from pathlib import Path

from isebench.schema.values.digest import digest_of

PLUGIN_PREFIX = "plugin-"
"""A plug-in is mounted beside the built-in folders, in one whose name starts so."""


class Origin(StrEnum):
    BUILT_IN = "built-in"
    OPERATOR = "operator"
    """A plug-in in the folder that the operator named. Its Python is trusted."""
    USER = "user"
    """From someone who may only use the server. It is read and run only in the sandbox."""


class Untrusted(bytes):
    """The content of a user's file. The worker writes it only where its sandbox then holds."""

    __slots__ = ()


class Sources(Mapping[str, bytes]):
    """An immutable tree: each file's content by its path. Other trees can be mounted in it."""

    def __init__(
        self,
        files: Mapping[str, bytes],
        origin: Origin = Origin.BUILT_IN,
        mounts: Mapping[str, Origin] | None = None,
    ) -> None:
        self._files, self.origin, self._mounts = dict(files), origin, dict(mounts or {})
        if origin == Origin.USER:
            self._files = {path: Untrusted(data) for path, data in files.items()}

    @classmethod
    def of(cls, files: Mapping[str, bytes]) -> "Sources":
        """A plain mapping states no origins, so its plug-ins are known by where they lie."""
        if isinstance(files, Sources):
            return files
        folders = (path.rpartition("/")[0] for path in files if is_plugin(path))
        return cls(files, mounts=dict.fromkeys(folders, Origin.OPERATOR))

    def __getitem__(self, path: str) -> bytes:
        return self._files[path]

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)

    def __or__(self, changes: Mapping[str, bytes]) -> dict[str, bytes]:
        return {**self._files, **changes}

    @cached_property
    def digest(self) -> str:
        return digest_of(self._files)

    @cached_property
    def built_in_digest(self) -> str:
        """Without what is mounted."""
        mounted = self.files_in(*self._mounts)
        own = {path: data for path, data in self._files.items() if path not in mounted}
        return digest_of(own) if mounted else self.digest

    @property
    def origins(self) -> dict[str, Origin]:
        """That of each mounted folder, and under "" its own. The digest does not cover them."""
        return {"": self.origin, **self._mounts}

    def mounting(self, folder: str, tree: "Sources") -> "Sources":
        """A copy with `tree` at `folder`, where it keeps its own origin."""
        added = {f"{folder}/{path}": data for path, data in tree.items()}
        return Sources(self | added, self.origin, self._mounts | {folder: tree.origin})

    def origin_of(self, path: str) -> Origin:
        within = (o for folder, o in self._mounts.items() if f"{path}/".startswith(f"{folder}/"))
        return next(within, self.origin)

    def files_in(self, *folders: str) -> dict[str, bytes]:
        """At any depth, in order of their paths."""
        paths = (path for folder in folders for path in self._paths_in.get(folder, ()))
        return {path: self._files[path] for path in sorted(paths)}

    @cached_property
    def _paths_in(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self._files:
            folder = path
            while folder := folder.rpartition("/")[0]:
                found.setdefault(folder, []).append(path)
        return found


def is_plugin(path: str) -> bool:
    """Whether a path of a plain mapping lies where plug-ins are mounted."""
    return f"/{PLUGIN_PREFIX}" in path


def read_tree(folder: Path, prefix: str) -> dict[str, bytes]:
    """The files under a folder, less tests and what tools leave behind."""
    files = {}
    # Not with `rglob`, which takes several times as long, in every command.
    for parent, folders, names in os.walk(folder):
        folders[:] = filter(_is_source, folders)
        within = prefix + parent.removeprefix(str(folder))
        for name in filter(_is_source, names):
            if os.path.isfile(path := f"{parent}/{name}"):  # noqa: PTH113
                with open(path, "rb", buffering=0) as file:  # noqa: PTH123
                    files[f"{within}/{name}"] = file.read()
    return dict(sorted(files.items(), key=lambda file: file[0].split("/")))


def _is_source(name: str) -> bool:
    return name != "tests" and not name.startswith((".", "__"))


def read_sources(root: Path) -> dict[str, bytes]:
    """The project's own files: those under rtl/ and firmware/."""
    return read_tree(root / "firmware", "firmware") | read_tree(root / "rtl", "rtl")
