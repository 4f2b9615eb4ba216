import { Button, Group, Paper, SimpleGrid, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ComponentProps, ReactNode } from "react";

import { useCatalog } from "../../api/queries";
import type { Result, Run } from "../../api/types";
import { areaQueryOf, SynthesisOffer } from "../../shared/area/area";
import { CalibrateOffer } from "../../shared/area/CalibrateOffer";
import { describes } from "../../shared/area/setArea";
import { setKey } from "../../shared/catalog/names";
import { clockOf, energyOf, inProcess, operationsPerCharge } from "../../shared/energy/energy";
import { clockNote, energyNote, lacksCounts, whyUnpriced } from "../../shared/energy/notes";
import { isFromFlash, type Pricing } from "../../shared/energy/prices";
import { MODELLED_MEMORY } from "../../shared/platform/memory";
import { exactly, number, percent, roughly } from "../../shared/values/format";
import { heading, type MetricId, METRICS } from "../../shared/runs/metrics";
import { PricingControl } from "../../shared/energy/PricingControl";
import { Failure } from "../../shared/ui/States";
import { BatteryLife } from "./BatteryLife";
import { SiliconFigures } from "./SiliconFigures";
import { useRerun } from "./useRerun";

interface Props {
  run: Run;
  result: Result;
  pricing: Pricing;
  onPrice: ComponentProps<typeof PricingControl>["onChange"];
}

/** Lets a line break only between the items of a list. */
const unbroken = (list: string) =>
  list.includes(" · ") ? list.replaceAll(" ", "\u00a0").replaceAll("·\u00a0", "· ") : list;

function AreaDetail({ run, area }: { run: Run; area: Result["area"] }) {
  const catalog = useCatalog();
  const { core_ge, added_ge, estimated } = area;
  const enabled = estimated && core_ge !== null;
  const { data: report } = useQuery({ ...areaQueryOf(run.spec.core, run.spec.sources), enabled });
  if (added_ge === null && run.spec.without_area) return "left out, for a quicker result";
  if (added_ge === null) return "not measured for this RTL";
  if (core_ge === null) return "the units alone; this core is not synthesized";
  const share = `${percent(added_ge / core_ge, 1)} of the core`;
  if (!estimated) return share;
  if (!report || !describes(report, run, catalog)) return `${share}, estimated`;
  return (
    <>
      {share}
      <SynthesisOffer report={report} set={setKey(run.spec.extensions)} />
    </>
  );
}

function RunAgain({ run }: { run: Run }) {
  const rerun = useRerun(run.spec, "");
  return (
    <>
      <Failure error={rerun.error} />
      <Button size="xs" loading={rerun.isPending} onClick={() => rerun.mutate({})}>
        Run it again
      </Button>
    </>
  );
}

export function KeyFigures({ run, result, pricing, onPrice }: Props) {
  const rerun = useRerun(run.spec, "");
  const value = (id: MetricId) => METRICS[id].read(result, pricing);
  const text = (id: MetricId) => number(value(id), METRICS[id].digits);
  const perByte = value("perByte") === null ? "" : `${text("perByte")} per byte · `;
  const caches = result.cold_cycles ? `with warm caches · ${text("coldCycles")} cold · ` : "";
  const tallies = Object.entries(result.tallies).map(([name, n]) => ` · ${name}: ${number(n)}`);
  const { uncalibrated } = inProcess(result, pricing) ?? result.energy;
  const { uncertainty, leakage } = energyOf(result, pricing);
  const unpriced = whyUnpriced(result, pricing);
  const lack =
    result.energy.core_pj === null ? "not modelled for this core" : "not in this profile";
  const parts = [
    uncalibrated.length > 0 && "uncalibrated",
    uncertainty !== null && `± ${number(uncertainty, 1)}`,
    `core ${text("coreEnergy")} · fetch ${text("fetchEnergy")} · data ${text("dataEnergy")}`,
    leakage !== null && `leakage ${text("leakageEnergy")}`,
  ];
  const charge = `${roughly(operationsPerCharge(value("energy"), pricing))} operations on one battery charge`;
  const fromFlash = isFromFlash(result);
  const split = fromFlash ? ` · in flash ${text("flash")} · in RAM ${text("ram")}` : "";
  const cards: [MetricId, ReactNode][] = [
    ["cycles", `${caches}${perByte}${text("instructions")} instructions${tallies.join("")}`],
    ["memory", `code ${text("code")} · static ${text("static")} · stack ${text("stack")}${split}`],
    ["area", <AreaDetail run={run} area={result.area} />],
    ["time", `at ${exactly(clockOf(result, pricing))} MHz`],
    ["energy", unpriced ? lack : parts.filter(Boolean).join(" · ")],
    ["power", unpriced ? lack : charge],
  ];
  return (
    <>
      <SimpleGrid cols={{ base: 2, sm: 3, lg: 6 }} spacing="sm">
        {cards.map(([id, detail]) => (
          <Paper key={id} role="group" aria-label={heading(METRICS[id])}>
            <Text size="xs" fw={600} c="dimmed">
              {heading(METRICS[id])}
            </Text>
            <Text fz={{ base: 22, sm: 26 }} fw={650} lh={1.3}>
              {text(id)}
            </Text>
            <Text component="div" size="xs" c="dimmed">
              {typeof detail === "string" ? unbroken(detail) : detail}
            </Text>
          </Paper>
        ))}
      </SimpleGrid>
      {!unpriced && <BatteryLife result={result} pricing={pricing} onChange={onPrice} />}
      <Group justify="space-between" align="flex-end" mt={-6}>
        <Text size="xs" c="dimmed" flex="1 1 280px" maw={760}>
          {unpriced ?? energyNote(pricing, fromFlash, [result])}{" "}
          {fromFlash && `${MODELLED_MEMORY} `}
          {uncalibrated.length > 0 &&
            `The model does not cover ${uncalibrated.join(" or ")}, so the unit's own energy is left out. `}
          {clockNote(pricing, [result])}
        </Text>
        {lacksCounts(result, pricing) && <RunAgain run={run} />}
        <PricingControl pricing={pricing} fromFlash={fromFlash} withoutUse onChange={onPrice} />
      </Group>
      <CalibrateOffer runs={[run]} onCalibrated={() => rerun.mutateAsync({})} />
      <SiliconFigures result={result} core={run.spec.core} />
    </>
  );
}
