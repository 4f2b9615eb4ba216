import { Link } from "react-router";

import type { AreaReport } from "../../../api/types";
import { SynthesisOffer } from "../../../shared/area/area";
import { useQueryString } from "../../../shared/browser/useUrlState";
import { pricingQuery } from "../../../shared/energy/prices";
import { distinct } from "../../../shared/values/collections";
import { column, DataTable } from "../../../shared/ui/DataTable";
import { MISSING, number, percent, times } from "../../../shared/values/format";
import { NumberField } from "../../../shared/values/NumberField";
import { Note, Section } from "../../../shared/ui/Layout";
import { SetLabel } from "../../../shared/catalog/SetLabel";
import type { Goal } from "../../../shared/advice/types";
import { setKey } from "../../../shared/catalog/names";
import { type Chip, savedPerKge } from "./chips";
import { neededBy, type Workload } from "./workloads";

const MAX_LISTED = 32;

interface MixProps {
  workloads: Workload[];
  software?: Chip;
  best?: Chip;
  weigh: (job: string, weight: number) => void;
}

export function MixTable({ workloads, software, best, weigh }: MixProps) {
  const search = pricingQuery(useQueryString());
  const active = workloads.filter(({ weight }) => weight > 0);
  const chosen = (workload: Workload, chip = best) => chip?.runs[active.indexOf(workload)];
  const mixColumns = [
    column<Workload>("Workload", ({ name }) => name),
    column<Workload>("Operations in the mix", ({ key, name, weight }) => (
      <NumberField
        size="xs"
        w={130}
        aria-label={`Operations of ${name}`}
        value={weight}
        key={key}
        onChange={(value) => weigh(key, value)}
      />
    )),
    column<Workload>("Its best run on the recommended chip", (workload) => {
      const point = chosen(workload);
      return point ? (
        <Link to={{ pathname: `/runs/${point.run.id}`, search }}>
          <SetLabel set={setKey(neededBy(point))} />, {point.run.spec.implementation}
        </Link>
      ) : (
        MISSING
      );
    }),
    column<Workload>("Cycles", (workload) => number(chosen(workload)?.values.cycles), "number"),
    column<Workload>(
      "Cycles in software",
      (workload) => number(software && chosen(workload, software)?.values.cycles),
      "number",
    ),
    column<Workload>(
      "Energy (nJ)",
      (workload) => number(chosen(workload)?.values.energy, 1),
      "number",
    ),
  ];
  return (
    <Section
      title="The mix"
      subtitle="How often the chip does each workload. Zero leaves a workload out."
    >
      <DataTable label="Workloads" columns={mixColumns} rows={workloads} />
    </Section>
  );
}

export function ChipTable({
  chips,
  best,
  report,
}: {
  chips: Chip[];
  best?: Chip;
  report: AreaReport;
}) {
  const perKge = (of: Goal) => (chip: Chip) => {
    const share = savedPerKge(chip, of);
    return share === null ? MISSING : percent(share, 1);
  };
  const chipColumns = [
    column<Chip>("ISE set", (chip) =>
      chip === best ? (
        <b>
          <SetLabel set={chip.set} />
        </b>
      ) : (
        <SetLabel set={chip.set} />
      ),
    ),
    column<Chip>("Added area (GE)", ({ area }) => number(area.ge), "number"),
    column<Chip>(
      "Share of the core's area",
      ({ area }) => (report.core_ge ? percent(area.ge / report.core_ge, 1) : MISSING),
      "number",
    ),
    column<Chip>("Speed-up", ({ gains }) => times(gains.cycles), "number"),
    column<Chip>("Energy gain", ({ gains }) => times(gains.energy || null), "number"),
    column<Chip>("Cycles saved per kGE", perKge("cycles"), "number"),
    column<Chip>("Energy saved per kGE", perKge("energy"), "number"),
    column<Chip>("Source of the area", ({ set, area }) =>
      area.estimated ? (
        <SynthesisOffer report={report} set={set} />
      ) : (
        `Synthesis${area.lengthensPath ? "; lengthens the critical path" : ""}`
      ),
    ),
  ];

  return (
    <Section
      title="Candidate chips"
      subtitle="Every union of what the runs needed. Each workload uses its best run, in any style, among the chip's extensions."
    >
      <DataTable
        label="Chips"
        columns={chipColumns}
        rows={distinct([...chips.slice(0, MAX_LISTED), ...(best ? [best] : [])])}
      />
      <Note>
        {chips.length > MAX_LISTED && `The smallest ${MAX_LISTED} of ${chips.length} are listed. `}
        Areas are in {report.library}
        {report.noise_ge !== null &&
          `; mapping alone moves them by up to ${number(report.noise_ge)} GE`}
        . An estimate is the sum of its units. A workload's energy is that of its run, with the idle
        cost of that run's units and not of the chip's.
      </Note>
    </Section>
  );
}
