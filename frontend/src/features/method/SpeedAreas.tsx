import type { AreaReport } from "../../api/types";
import { setKey } from "../../shared/catalog/names";
import { SetLabel } from "../../shared/catalog/SetLabel";
import { column, DataTable } from "../../shared/ui/DataTable";
import { Facts } from "../../shared/ui/Facts";
import { Note, Section } from "../../shared/ui/Layout";
import { number, percent } from "../../shared/values/format";

type Speed = NonNullable<AreaReport["speed"]>;
type Row = Speed["sets"][number];

/** The core with each set in a real process, mapped for speed. */
export function SpeedAreas({ speed, memory }: { speed: Speed; memory?: string | null }) {
  const { process, core_um2, max_clock_mhz, sram } = speed;
  const columns = [
    column<Row>("ISE set", ({ extensions }) => <SetLabel set={setKey(extensions)} />),
    column<Row>("Added area (µm²)", ({ added_um2 }) => number(added_um2), "number"),
    column<Row>("Share of the base core", (row) => percent(row.added_um2 / core_um2, 1), "number"),
    ...(sram
      ? [
          column<Row>(
            "SRAM of the same area (bytes)",
            ({ added_um2 }) => number(Math.round((added_um2 * sram.bytes) / sram.area_um2)),
            "number",
          ),
        ]
      : []),
    column<Row>("Highest clock (MHz)", (row) => number(row.max_clock_mhz), "number"),
    column<Row>("Lowers the clock", ({ lowers_clock }) => (lowers_clock ? <b>Yes</b> : "No")),
  ];
  const macro =
    sram &&
    `${sram.name}, SHA-256 ${sram.digest}. It takes ${number(sram.access_ns, 1)} ns from the clock to the word read.`;
  return (
    <Section
      title={`Silicon and the highest clock in ${process}`}
      subtitle={`Mapped for speed, the base core takes ${number(core_um2)} µm² and runs at up to ${number(max_clock_mhz)} MHz.`}
    >
      <DataTable label="Silicon of sets" columns={columns} rows={speed.sets} />
      <Note>
        A clock that differs from the base core's without a Yes comes from the port for units, or
        from mapping the logic around it anew.
      </Note>
      <Facts
        facts={{
          Method: speed.method,
          ...(memory && { Memory: memory }),
          Library: `${speed.library}, SHA-256 ${speed.library_digest}. ${speed.credit}`,
          ...(macro && { "SRAM macro": macro }),
          Flow: speed.flow,
        }}
      />
    </Section>
  );
}
