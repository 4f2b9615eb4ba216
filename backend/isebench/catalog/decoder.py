"""Names the instruction words of the extensions."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from isebench.catalog.manifests.extension import Extension, Instruction
from isebench.schema.values.digest import digest_of


@dataclass(frozen=True)
class Decoder:
    extensions: Mapping[str, Extension]

    def instructions(self) -> Iterator[tuple[Extension, str, Instruction]]:
        for extension in self.extensions.values():
            for mnemonic, instruction in extension.instructions.items():
                yield extension, mnemonic, instruction

    def decode(self, word: int, enabled: Collection[str] = ()) -> tuple[Extension, str] | None:
        """The extension and mnemonic of a word. If several have it, an enabled one.

        Of two names the wider counts, so `pack` with x0 is `zext.h` only without Zbkb.
        """

        def preference(entry: tuple[Extension, str]) -> tuple[bool, int]:
            extension, mnemonic = entry
            return extension.id in enabled, -extension.instructions[mnemonic].mask.bit_count()

        return max(self._readings(word), key=preference, default=None)

    def describe(self, word: int) -> str:
        """In each instruction set that has the word: `zext.h of Zbb or pack of Zbkb`."""
        readings = sorted((e.name, m) for e, m in self._readings(word) if not e.alternative_to)
        return " or ".join(f"{mnemonic} of {name}" for name, mnemonic in readings)

    def _readings(self, word: int) -> list[tuple[Extension, str]]:
        return [x for mask, known in self._by_mask.items() for x in known.get(word & mask, ())]

    @cached_property
    def encodings_digest(self) -> str:
        return digest_of([(name, each.encoding) for _, name, each in self.instructions()])

    @cached_property
    def _by_mask(self) -> dict[int, dict[int, list[tuple[Extension, str]]]]:
        table: dict[int, dict[int, list[tuple[Extension, str]]]] = {}
        for extension, mnemonic, instruction in self.instructions():
            by_match = table.setdefault(instruction.mask, {})
            by_match.setdefault(instruction.match, []).append((extension, mnemonic))
        return table
