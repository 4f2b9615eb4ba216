"""Lets an operator's plug-in keep an id, a mnemonic or an encoding that a later built-in took."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from isebench.catalog.manifests.algorithm import Algorithm, Variant
from isebench.catalog.manifests.extension import Extension
from isebench.catalog.sources import Origin

# No plug-in ever loaded beside these with their ids or encodings, so there a clash is a fault.
_FIRST_RELEASE = frozenset(
    """
    xaesv1 xaesv1-small xaesv2 xaesv2-small xaesv5 xaesv5-small xascon xgf128 xkyber xsboxaddr
    zbkb zbkc zbkx zknd zkne zknh zksed zksh
    aes-128 aes-192 aes-256 aes-128-ccm aes-192-ccm aes-256-ccm aes-128-ctr aes-192-ctr aes-256-ctr
    aes-128-gcm aes-192-gcm aes-256-gcm ghash ascon-128 ascon-hash ascon-xof ascon-aead128
    ascon-hash256 ascon-xof128 ascon-p6 ascon-p12 camellia-128 camellia-128-ctr cast-128
    cast-128-ctr chacha20 chacha20-poly1305 hight hight-ctr keccak-f1600 kyber-512 kyber-768
    kyber-1024 kyber-512-90s kyber-768-90s kyber-1024-90s kyber-512-ascon misty1 misty1-ctr
    ml-kem-512 ml-kem-768 ml-kem-1024 present-80 present-80-ctr seed seed-ctr sha-256 sha-512
    sha3-256 sha3-512 shake128 shake256 turboshake128 sm3 sm4 sm4-ctr sm4-gcm tdea tdea-ctr
    tinycrypt-aes-128 tinycrypt-aes-128-ctr tinycrypt-aes-128-ccm tinycrypt-sha-256
    """.split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Displaced:
    """A built-in that is left out of the catalog."""

    id: str
    by: str
    """The folder of the plug-in's manifest."""
    notice: str


@dataclass
class Precedence:
    """Takes the manifests as they were read, and drops the built-ins that must give way."""

    extensions: list[Extension]
    algorithms: list[Algorithm]
    parts: dict[str, list[Variant]]
    displaced: list[Displaced] = field(default_factory=list)

    def settle(self) -> None:
        if gone := self._displaced_extensions():
            self._drop_extensions(gone)
        theirs = {each.id: each for each in self.algorithms if each.origin == Origin.OPERATOR}
        for built_in in [e for e in self.algorithms if e.id in theirs and _gives_way(e)]:
            own = theirs[built_in.id]
            self._note(built_in, own, "id")
            self.algorithms.remove(built_in)
            self.algorithms[self.algorithms.index(own)] = self._with_own_parts(own)

    def _displaced_extensions(self) -> set[str]:
        gone = set()
        for own in (each for each in self.extensions if each.origin == Origin.OPERATOR):
            for built_in in filter(_gives_way, self.extensions):
                if built_in.id not in gone and (what := _clash(own, built_in)):
                    gone.add(built_in.id)
                    self._note(built_in, own, what)
        return gone

    def _drop_extensions(self, gone: set[str]) -> None:
        """With all that is built in and rests on them."""
        gone |= {e.id for e in self.extensions if not e.is_plugin and e.alternative_to in gone}
        self.extensions = [
            each if each.is_plugin else _without(each, gone)
            for each in self.extensions
            if each.is_plugin or each.id not in gone
        ]
        for part, variants in self.parts.items():
            self.parts[part] = [v for v in variants if v.is_plugin or gone.isdisjoint(v.requires)]
        for index, each in enumerate(self.algorithms):
            if each.uses and not each.is_plugin:
                uses = [name for name in each.uses if name not in gone]
                self.algorithms[index] = each.model_copy(update={"uses": uses})

    def _with_own_parts(self, algorithm: Algorithm) -> Algorithm:
        """A part that it has in software may share its name with one of the built-in's."""
        names = {}
        for part in algorithm.parts:
            variants = self.parts.get(part, [])
            own = [variant for variant in variants if variant.folder == algorithm.folder]
            if len(own) < len(variants) and any(not variant.requires for variant in own):
                names[part] = f"{part} of {algorithm.id}"
                self.parts[names[part]] = own
        return algorithm.model_copy(update={"parts": [names.get(p, p) for p in algorithm.parts]})

    def _note(self, built_in: Extension | Algorithm, own: Extension | Algorithm, what: str) -> None:
        notice = (
            f"The plug-in's {own.name} has the {what} of the built-in {built_in.name}, "
            "which is left out while this plug-in is loaded."
        )
        self.displaced.append(Displaced(built_in.id, own.folder, notice))


def _gives_way(entry: Extension | Algorithm) -> bool:
    return not entry.is_plugin and entry.id not in _FIRST_RELEASE


def _clash(own: Extension, built_in: Extension) -> str | None:
    """Nothing, if the plug-in knows of the built-in and says how the two go together."""
    if own.id == built_in.id:
        return "id"
    named = {own.alternative_to, *own.conflicts, *(n for s in own.shared for n in s.together_with)}
    if own.xlen != built_in.xlen or {built_in.id, built_in.alternative_to or built_in.id} & named:
        return None
    if own.instructions.keys() & built_in.instructions.keys():
        return "name of an instruction"
    pairs = ((a, b) for a in own.instructions.values() for b in built_in.instructions.values())
    return (
        "encoding of an instruction"
        if any(not (a.match ^ b.match) & a.mask & b.mask for a, b in pairs)
        else None
    )


def _without(extension: Extension, gone: set[str]) -> Extension:
    changes: Mapping[str, Sequence[object] | Mapping[str, str]] = {
        "shared": [each for each in extension.shared if gone.isdisjoint(each.together_with)],
        "conflicts": {name: why for name, why in extension.conflicts.items() if name not in gone},
    }
    return extension.model_copy(update=changes)
