"""The area of any set of extensions on one platform, and a floor for the sets that contain it."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from isebench.figures.advice.measured import Measured
from isebench.figures.advice.platforms import Offer
from isebench.figures.area import AreaData, AreaFigure, UnitArea, area_of, plain_ge, wide_port_ge


class CheapestCover:
    """The least that units which serve some extensions can add up to."""

    def __init__(self, sizes: Mapping[str, float]) -> None:
        self._sizes = {frozenset(name.split("+")): size for name, size in sizes.items()}
        self._known: dict[frozenset[str], float] = {frozenset(): 0}

    def of(self, extensions: frozenset[str]) -> float:
        if extensions not in self._known:
            first = min(extensions)
            covers = (
                size + self.of(extensions - members)
                for members, size in self._sizes.items()
                if first in members
            )
            self._known[extensions] = min(covers, default=float("inf"))
        return self._known[extensions]


class SetAreas:
    def __init__(self, offer: Offer, exact: Sequence[AreaFigure], runs: Iterable[Measured]) -> None:
        """`exact` are syntheses beyond the shipped ones. A plug-in's unit is sized by its runs."""
        self._hardware = offer.catalog.hardware
        self.data = self._completed(offer.area, exact, runs)
        self._cover = CheapestCover({name: plain_ge(self.data, name) for name in self.data.units})

    @property
    def synthesized(self) -> list[list[str]]:
        return [figure.extensions for figure in self.data.sets]

    def of(self, extensions: Collection[str]) -> tuple[float, bool] | None:
        """What the units add, and whether that is an estimate. None if one has no area."""
        if not extensions:
            return 0.0, False
        figure = area_of(self.data, extensions)
        return (figure.added_ge, figure.estimated) if figure else None

    def floor(self, extensions: frozenset[str]) -> float:
        """No estimate of a set with these is lower. It is the cheapest choice of units for them.

        A synthesis may be lower, so the search visits the sets of `synthesized` apart.
        """
        return (self.data.port_ge or 0) + self._cover.of(extensions)

    def _completed(
        self, data: AreaData, exact: Sequence[AreaFigure], runs: Iterable[Measured]
    ) -> AreaData:
        units, sizes = dict(data.units), data
        for run in sorted(runs, key=lambda run: len(run.key[1])):
            extensions = run.key[1]
            if run.area.added_ge is None or units.keys() >= set(extensions):
                continue
            lacking = [unit for unit in self._hardware.units(extensions) if unit.id not in units]
            rest = area_of(sizes, set(extensions).difference(*(u.extensions for u in lacking)))
            if not (lacking and rest):
                continue
            others = rest.added_ge if rest.extensions else data.port_ge or 0
            beside = [unit for unit in self._hardware.units(extensions) if unit not in lacking]
            others += wide_port_ge(data, [*beside, *lacking]) - wide_port_ge(data, beside)
            # Units that never run apart are only ever fitted together, so any split will do.
            for unit in lacking:
                alone = (run.area.added_ge - others) / len(lacking)
                units[unit.id] = UnitArea(
                    ge=alone,
                    longest_path_ns=0,
                    marshall_ge=0,
                    reads_third=unit.reads_third,
                    writes_pair=unit.writes_pair,
                )
            sizes = data.model_copy(update={"units": dict(units)})
        return sizes.model_copy(update={"sets": [*data.sets, *exact]})
