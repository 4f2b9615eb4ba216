"""The silicon of any chip of one platform, and the room that a limit on it leaves for memory."""

import math
from collections.abc import Collection
from dataclasses import replace

from isebench.figures.advice.platforms import Offer
from isebench.figures.advice.search.areas import CheapestCover, SetAreas
from isebench.figures.advice.search.styles import Room
from isebench.figures.silicon import Added, Floorplan


class SetSilicon:
    def __init__(self, offer: Offer, plan: Floorplan, areas: SetAreas) -> None:
        self._plan, self._areas, speed = plan, areas, plan.speed
        self.prices = plan.per_byte(offer.memory)
        """Of a byte of flash and of RAM. None if the process has no macro."""
        cache = offer.cache_bytes * self.prices[1] if self.prices else 0
        given = offer.request.cache_ge
        self._fixed = speed.core_um2 + round(cache if given is None else given * speed.nand2_um2)
        listed = {"+".join(figure.extensions): figure.added_um2 for figure in speed.sets}
        self._port = min((listed[name] - unit.um2 for name, unit in speed.units.items()), default=0)
        self._cover = CheapestCover({name: unit.um2 for name, unit in speed.units.items()})
        self._known = {each for name in speed.units for each in name.split("+")}

    @property
    def synthesized(self) -> list[list[str]]:
        return [f.extensions for f in self._plan.speed.sets if len(f.extensions) > 1]

    def added(self, extensions: Collection[str]) -> Added | None:
        area = self._areas.of(extensions)
        return self._plan.added(extensions, area[0] if area else None)

    def total(self, added: Added, flash_bytes: float, ram_bytes: float) -> float | None:
        if self.prices is None:
            return None
        memory = self.prices[0] * flash_bytes + self.prices[1] * ram_bytes
        return round(self._fixed + added.um2 + memory)

    def room(self, room: Room, limit: float, added_um2: float) -> Room:
        """Half a square micrometre more, since a total is rounded."""
        left = math.floor(limit) + 0.5 - self._fixed - added_um2
        return replace(room, um2=left, prices=self.prices or (0, 0))

    def floor(self, extensions: Collection[str]) -> float:
        """No estimate of a set with these adds less. Those of `synthesized` may."""
        known = frozenset(self._known.intersection(extensions))
        return self._port + self._cover.of(known) if known else min(self._port, 0)
