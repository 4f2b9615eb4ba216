import type { Result } from "../../../api/types";
import { siliconNote } from "../../../shared/area/silicon";
import { clockNote, energyNote, whyUnpriced } from "../../../shared/energy/notes";
import { isFromFlash, type Pricing } from "../../../shared/energy/prices";
import { heading, METRICS } from "../../../shared/runs/metrics";
import { toolsOf } from "../../../shared/runs/origin";
import { column, DataTable } from "../../../shared/ui/DataTable";
import { Note, Section } from "../../../shared/ui/Layout";
import { distinct } from "../../../shared/values/collections";
import { capitalize, MISSING, number, times } from "../../../shared/values/format";

export const ratio = (a?: number | null, b?: number | null) => (a && b ? times(a / b) : MISSING);

export function Totals({ a, b, pricing }: { a: Result; b: Result; pricing: Pricing }) {
  const counts = (table: "counters" | "tallies", label: (name: string) => string) =>
    distinct([...Object.keys(a[table]), ...Object.keys(b[table])])
      .filter((name) => !(name in METRICS))
      .map((name) => ({
        name: label(name),
        digits: 0 as const,
        values: [a[table][name], b[table][name]],
      }));
  const rows = [
    ...Object.values(METRICS).map((metric) => ({
      name: heading(metric),
      digits: metric.digits,
      values: [metric.read(a, pricing), metric.read(b, pricing)],
    })),
    ...counts("tallies", capitalize),
    ...counts("counters", (name) => `Counter ${name}`),
  ].filter(({ values }) => values.some(Boolean));
  type Row = (typeof rows)[number];
  const columns = [
    column<Row>("Figure", ({ name }) => name),
    column<Row>("A", ({ values, digits }) => number(values[0], digits), "number"),
    column<Row>("B", ({ values, digits }) => number(values[1], digits), "number"),
    column<Row>("Ratio, A over B", ({ values }) => ratio(values[0], values[1]), "number"),
  ];
  const sameOrigin = toolsOf(a) === toolsOf(b);
  return (
    <Section title="Totals">
      <DataTable label="Totals" columns={columns} rows={rows} />
      <Note>
        {energyNote(pricing, [a, b].some(isFromFlash), [a, b])} {clockNote(pricing, [a, b])}{" "}
        {distinct([a, b].flatMap((each) => whyUnpriced(each, pricing) ?? [])).join(" ")}{" "}
        {(a.area.estimated || b.area.estimated) &&
          `The added area of ${[a.area.estimated && "A", b.area.estimated && "B"].filter(Boolean).join(" and ")} is an estimate. `}
        {siliconNote([a, b])}{" "}
        {!sameOrigin && "The two runs come from different sources or toolchains."}
      </Note>
    </Section>
  );
}
