import { useCallback } from "react";

import { useCatalog } from "../../../api/queries";
import { ChartCard } from "../../../charts/ChartCard";
import type { Ink } from "../../../charts/figure";
import { frontFigure } from "../../../shared/advice/frontFigure";
import { type Advice, GAIN_NAMES } from "../../../shared/advice/types";
import { setKey } from "../../../shared/catalog/names";
import { setColor } from "../../../shared/ui/colors";
import { useIsNarrow } from "../../../shared/ui/useIsNarrow";

export function Front({ advice }: { advice: Advice }) {
  const catalog = useCatalog();
  const narrow = useIsNarrow();
  const { candidates, best, platforms, request } = advice;
  const [goal, budget] = [request.goal ?? "cycles", request.budget_ge ?? Infinity];
  const draw = useCallback(
    (ink: Ink) => {
      const dots = candidates.map((chip) => ({
        name: chip.name,
        color: chip.on_front ? setColor(catalog, setKey(chip.extensions)) : ink.faint,
        ...{ ge: chip.added_ge, estimated: chip.estimated },
        gain: goal === "energy" ? (chip.energy_gain ?? NaN) : chip.speedup,
        ...{ onFront: chip.on_front, isBest: chip.name === best?.name },
      }));
      const placed = dots.filter(({ gain }) => gain > 0);
      return frontFigure(placed, { of: goal, budget, ink, narrow });
    },
    [catalog, candidates, best, goal, budget, narrow],
  );
  const energy = goal === "energy" ? " Energy is modelled." : "";
  return (
    <ChartCard
      title={`${GAIN_NAMES[goal]} against area`}
      subject={advice.title}
      draw={draw}
      whenEmpty={
        advice.sentence
          ? "Fewer than two chips meet the limits, so there is no trade-off to draw."
          : "The chart follows once the runs have finished."
      }
      caption={`For the whole workload, over ${platforms[0]?.name} in software. No chip beats one on the Pareto front in both area and gain. An open circle has an estimated area.${energy}`}
      method="Cycles are from RTL simulation under Verilator, and areas from Yosys."
      revision={advice.id}
    />
  );
}
