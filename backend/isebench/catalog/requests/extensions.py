"""Reads a set of extensions as people write it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from isebench.catalog.catalog import Catalog, PlatformCatalog
from isebench.catalog.manifests.core import Core
from isebench.catalog.requests.isa import IN_EVERY_CORE, PART_OF, STANDARD, Isa, parse_isa
from isebench.schema.errors import SpecError
from isebench.schema.values.limits import MAX_NAME_LENGTH
from isebench.schema.values.names import fold, pick, quote

_NOTHING = {"", "none", "base", "baseline", "software", *IN_EVERY_CORE, *PART_OF}
_MOST_ISA_STRINGS = 4
_HAVE_NO_UNIT = {*STANDARD, *"iemafdqcbvh"} - {"zkt"}


@dataclass(frozen=True)
class NamedSet:
    """What a text names, before it is held against a core."""

    extensions: list[str]
    """Sorted ids."""
    isa_strings: list[Isa]
    promises_timing: bool
    """It names Zkt."""

    def misfit(self, core: Core, catalog: Catalog) -> str | None:
        """Why this core cannot have the set, if so."""
        view = catalog.on(core.id)
        for isa in (isa for isa in self.isa_strings if isa.xlen != core.xlen):
            fitting = [each.id for each in catalog.cores.values() if each.xlen == isa.xlen]
            fix = f"Choose the core {' or '.join(fitting)}." if fitting else "No core here is."
            return f"{quote(isa.text)} is RV{isa.xlen}, and {core.name} is RV{core.xlen}. {fix}"
        for name in (name for name in self.extensions if name not in view.extensions):
            hosts = [p.platform.core.name for p in catalog.platforms if name in p.extensions]
            hint = f" It runs on {' and '.join(hosts)}." if hosts else ""
            lacks = f"{catalog.set_name([name])} has no unit for {core.name}."
            return view.refusals.get(name, lacks) + hint
        return view.hardware.conflict(self.extensions)

    def notices(self, catalog: PlatformCatalog, data_independent_timing: bool = True) -> list[str]:
        """Where what runs on this platform differs from what was named."""
        platform, found = catalog.platform, []
        core, units = platform.core, {*catalog.extensions, *catalog.groups}
        built = "_".join([platform.isa, *self.extensions])
        for isa in self.isa_strings:
            if differences := isa.differences(platform, units):
                found.append(
                    f"{quote(isa.text)} is built and run as {built}, {' and '.join(differences)}, "
                    f"because that is what {core.name} has."
                )
        if self.promises_timing and not (core.timing_modes and data_independent_timing):
            why = "is switched off" if core.timing_modes else f"is no mode of {core.name}"
            found.append(f"Zkt has no effect on this run: data-independent timing {why}.")
        return found


def read_set(names: Sequence[str], catalog: Catalog, field: str = "extensions") -> NamedSet:
    """Read `Zkne+Zknh`, `rv32imc_zkne_zknh`, `zkn` or `none`."""
    text = " ".join(names)
    if len(text) > MAX_NAME_LENGTH:
        problem = f"The set has {len(text):,} characters, and the limit is {MAX_NAME_LENGTH:,}."
        raise SpecError(field, problem)
    members = {extension: [extension] for extension in catalog.every_extension} | catalog.groups
    isa_strings: list[Isa] = []
    words: list[str] = []
    for token in dict.fromkeys(re.split(r"[\s+,]+", text)):
        if isa := parse_isa(token, members, field):
            isa_strings.append(isa)
            if len(isa_strings) > _MOST_ISA_STRINGS:
                problem = (
                    f"The set has over {_MOST_ISA_STRINGS} ISA strings. Give one for each set."
                )
                raise SpecError(field, problem)
            # A standard extension without a unit of that width is left out, with a notice.
            has_unit = {*catalog.manifests.extensions.get(isa.xlen, ()), *catalog.groups}
            words += (name for name in isa.names if name in has_unit or name not in _HAVE_NO_UNIT)
        else:
            words += token.split("_")
    folded = {fold(word): word for word in dict.fromkeys(words)}
    chosen = {
        extension
        for key, word in folded.items()
        if key not in _NOTHING and key != "zkt"
        for extension in members[pick(word, members, field, "an extension")]
    }
    return NamedSet(sorted(chosen), isa_strings, "zkt" in folded)


def parse_extensions(
    names: Sequence[str], catalog: Catalog, field: str = "extensions"
) -> list[str]:
    """The sorted ids, whatever the core."""
    return read_set(names, catalog, field).extensions


def extensions_on(
    core: Core, names: Sequence[str], catalog: Catalog, field: str = "extensions"
) -> list[str]:
    """The sorted ids of a set that this core can have."""
    named = read_set(names, catalog, field)
    if reason := named.misfit(core, catalog):
        raise SpecError(field, reason)
    return named.extensions
