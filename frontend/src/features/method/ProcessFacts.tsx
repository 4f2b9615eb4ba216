import type { EnergyModel, Technology } from "../../api/types";
import { column, DataTable } from "../../shared/ui/DataTable";
import { Note, Section } from "../../shared/ui/Layout";
import { capitalize, exactly, number, percent } from "../../shared/values/format";

type Process = NonNullable<EnergyModel["process"]>;

/** How a process prices what the default profile assumes or leaves out. */
export function processFacts(model: EnergyModel, process: Process, profile: Technology) {
  const shares = model.points.flatMap(({ held_out, gate_pj, glitch_pj }) =>
    held_out && glitch_pj !== null ? glitch_pj / (gate_pj + glitch_pj) : [],
  );
  const slowest = Math.min(process.clock_mhz, ...Object.values(process.unit_clock_mhz));
  return {
    Glitches: `A second fit adds them, from a delay-aware simulation. They are ${percent(Math.min(...shares))} to ${percent(Math.max(...shares))} of the core's energy in the held-out programs, and are the part that a layout would change most. Without them, the model is off by ${number(model.mean_error_percent, 1)}% on average and ${number(model.worst_error_percent, 1)}% at worst.`,
    Memory: `Every access that the core makes costs a whole word: discarded prefetches too, and both halves of a misaligned access. A cache is of the smallest macro that holds it. A line from flash costs an assumed ${exactly(profile.flash_fj_per_bit)} fJ a bit.`,
    Clock: `The netlist is mapped for area, and meets ${number(process.clock_mhz, 1)} MHz, or ${number(slowest, 1)} with the slowest unit. A run is priced at ${exactly(profile.clock_mhz)} MHz, or at what its netlist meets if that is less.`,
    Leakage: `The cells of the bare core leak ${number(process.leakage_uw, 2)} µW at ${process.voltage} V. Each unit and the SRAM that the firmware needs add theirs, over the run's time.`,
    ...(process.wire_load_by_area_factor && {
      Wires: `Each net has the library's default wire load, ${process.wire_load}. The table that the library selects for a block of this area, ${process.wire_load_by_area}, would multiply the core's energy by ${number(process.wire_load_by_area_factor, 2)}.`,
    }),
    Source: profile.source,
    "Library's digest": <span className="mono">{model.provenance.library_digest}</span>,
  };
}

export function ProcessParts({ process }: { process: Process }) {
  type Part = [name: string, pj: number];
  type Macro = Process["macros"][number];
  return (
    <>
      <Section title="A cycle of software SHA-256 on the gates">
        <DataTable
          label="Parts of a cycle"
          columns={[
            column<Part>("Part", ([name]) => capitalize(name.replaceAll("_", " "))),
            column<Part>("Energy (pJ)", ([, pj]) => number(pj, 2), "number"),
          ]}
          rows={Object.entries(process.reference_parts)}
        />
      </Section>
      <Section title="SRAM macros">
        <DataTable
          label="Macros"
          columns={[
            column<Macro>("Bytes", ({ bytes }) => number(bytes), "number"),
            column<Macro>("Read (pJ)", ({ read_pj }) => number(read_pj, 1), "number"),
            column<Macro>("Write (pJ)", ({ write_pj }) => number(write_pj, 1), "number"),
            column<Macro>("Leakage (µW)", ({ leakage_uw }) => number(leakage_uw, 2), "number"),
          ]}
          rows={process.macros}
        />
        <Note>
          From the Liberty files of {process.macros.map(({ name }) => name).join(" and ")}.
        </Note>
      </Section>
    </>
  );
}
