import { useSuspenseQueries } from "@tanstack/react-query";

import { useCatalog } from "../../api/queries";
import type { AreaReport } from "../../api/types";
import { areaQueryOf } from "../../shared/area/area";
import { coreName, DEFAULT_CORE } from "../../shared/catalog/names";
import { column, DataTable } from "../../shared/ui/DataTable";
import { Note, Section } from "../../shared/ui/Layout";
import { distinct } from "../../shared/values/collections";
import { listed, MISSING, number } from "../../shared/values/format";

/** Every core without units, so that a quicker one can be weighed against an extension. */
export function CoreAreas() {
  const catalog = useCatalog();
  const reports = useSuspenseQueries({
    queries: catalog.cores.map(({ id }) => areaQueryOf(id)),
  }).map(({ data }) => data);
  const base = reports.find(({ core }) => core === DEFAULT_CORE);
  const isComparable = (report: AreaReport) => report.library_digest === base?.library_digest;
  const difference = (report: AreaReport) => {
    if (report === base || !report.core_ge || !base?.core_ge) return MISSING;
    if (!isComparable(report)) return `In another library, ${report.library}`;
    const ge = report.core_ge - base.core_ge;
    return `${ge < 0 ? "−" : "+"}${number(Math.abs(ge))}`;
  };
  const area = ({ core_ge, current }: AreaReport) =>
    core_ge === null ? "Not synthesized" : number(core_ge) + (current ? "" : " (earlier RTL)");
  const processes = distinct(reports.flatMap(({ speed }) => (speed ? [speed.process] : [])));
  return (
    <Section title="The cores" subtitle="Each without units or memory. GE is gate equivalents.">
      <DataTable
        label="Areas of cores"
        columns={[
          column<AreaReport>("Core", ({ core }) => coreName(catalog, core)),
          column<AreaReport>("Area (GE)", area, "number"),
          column<AreaReport>(
            `Against ${coreName(catalog, DEFAULT_CORE)} (GE)`,
            difference,
            "number",
          ),
          column<AreaReport>(
            "Longest path (ns)",
            (report) => number(report.longest_path_ns, 2),
            "number",
          ),
          column<AreaReport>("Silicon (µm²)", ({ speed }) => number(speed?.core_um2), "number"),
          column<AreaReport>(
            "Highest clock (MHz)",
            ({ speed }) => number(speed?.max_clock_mhz),
            "number",
          ),
          column<AreaReport>(
            "What it is",
            ({ core }) => catalog.cores.find(({ id }) => id === core)?.summary,
            "prose",
          ),
        ]}
        rows={reports}
      />
      <Note>
        Gate equivalents and the longest path are from a mapping for area, in {base?.library}.{" "}
        {processes.length > 0 &&
          `Silicon and the highest clock are from a mapping for speed, in ${listed(processes)}.`}
      </Note>
    </Section>
  );
}
