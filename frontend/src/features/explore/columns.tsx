import { Link } from "react-router";

import type { Catalog, Run } from "../../api/types";
import { compilerName, coreName, payloadName, setKey, workName } from "../../shared/catalog/names";
import { SetLabel } from "../../shared/catalog/SetLabel";
import { firstProcess, type Pricing, profilePricing } from "../../shared/energy/prices";
import { memoryName } from "../../shared/platform/memory";
import { heading, METRICS } from "../../shared/runs/metrics";
import { RunStatus } from "../../shared/runs/RunStatus";
import { leaks } from "../../shared/runs/timing";
import { type Column, column } from "../../shared/ui/DataTable";
import { dateTime, MISSING, number } from "../../shared/values/format";

function timingCheck({ id, spec, result }: Run) {
  if (!spec.timing_check) return MISSING;
  if (!result?.timing_check) return "asked for";
  return (
    <Link to={`/runs/${id}?tab=timing`}>
      {leaks([result.timing_check]).length ? "leak found" : "none found"}
    </Link>
  );
}

/** All that tells one listed run from another, and its main figures. */
export function runColumns(catalog: Catalog, pricing: Pricing): Column<Run>[] {
  const timingMode = ({ spec }: Run) => {
    if (catalog.cores.find(({ id }) => id === spec.core)?.timing_modes === false) return MISSING;
    return spec.data_independent_timing ? "data-independent" : "variable";
  };
  const metric = (id: "cycles" | "memory" | "energy"): Column<Run> => ({
    id,
    heading: heading(METRICS[id]),
    cell: ({ result }) => number(result && METRICS[id].read(result, pricing), METRICS[id].digits),
    className: "number",
    sortable: true,
  });
  const process = firstProcess(catalog);
  const inProcess = process && profilePricing(catalog, process);
  return [
    column("Algorithm", ({ id, spec }) => (
      <>
        <Link to={`/runs/${id}`}>{workName(catalog, spec)}</Link>
        {spec.waveform && ", with a waveform"}
      </>
    )),
    column("Payload", ({ spec }) => payloadName(catalog, spec.payload)),
    column("Style", ({ spec }) => `${spec.implementation} -${spec.optimization}`),
    column("ISE set", ({ spec }) => <SetLabel set={setKey(spec.extensions)} />),
    column("Platform", ({ spec }) =>
      [
        coreName(catalog, spec.core),
        spec.memory_system && memoryName(catalog, spec.memory_system),
        spec.compiler && compilerName(catalog, spec.compiler),
      ]
        .filter(Boolean)
        .join(", "),
    ),
    column("Timing mode", timingMode),
    column("Seed", ({ spec }) => spec.seed, "number"),
    column("Timing check", timingCheck),
    column("Status", (run) => <RunStatus run={run} />),
    ...(["cycles", "memory", "energy"] as const).map(metric),
    ...(inProcess
      ? [
          column<Run>(
            `In ${process.id} (nJ)`,
            ({ result }) => number(result && METRICS.energy.read(result, inProcess), 1),
            "number",
          ),
        ]
      : []),
    {
      id: "created",
      heading: "Submitted",
      cell: (run) => dateTime(run.created_at),
      className: "number",
      sortable: true,
    },
  ];
}
