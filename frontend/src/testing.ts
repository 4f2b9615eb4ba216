/** Made-up runs for the tests of pure functions. They have only the fields that those read. */
import type { Catalog, Result, Run, RunSpec } from "./api/types";

const algorithm = (id: string, name: string, kind: string) => ({
  ...{ id, name, kind, operations: [{ id: "encrypt" }] },
  implementations_by_core: {
    ibex: [{ id: "compact", extension_sets: [["zkne"], ["zbkb", "zkne"]] }],
  },
});

export const CATALOG = {
  algorithms: [
    algorithm("aes", "AES", "aead"),
    algorithm("ascon", "Ascon", "aead"),
    algorithm("sha", "SHA", "hash"),
  ],
  extensions: [
    { id: "zbkb", name: "Zbkb" },
    { id: "zkne", name: "Zkne" },
  ],
  payloads: [{ id: "zigbee", name: "Zigbee" }],
  cores: [],
  memory_systems: [{ id: "flash", values: {} }],
  compilers: [
    { id: "gcc", name: "GCC" },
    { id: "clang", name: "Clang" },
  ],
} as unknown as Catalog;

/** A fetch costs 1 pJ, and a store half of that. */
export const PROFILE = {
  core_pj_per_cycle: 4,
  read_fj_per_bit: 31.25,
  write_fj_per_bit: 15.625,
  clock_mhz: 500,
  battery_mwh: 1,
};

/** Null cycles make a failed run. */
export function run(cycles: number | null, changes: Partial<RunSpec> = {}): Run {
  const spec: RunSpec = {
    ...{ algorithm: "aes", operation: "encrypt", implementation: "compact", payload: "zigbee" },
    ...{ extensions: [], core: "ibex", optimization: "Os", data_independent_timing: true },
    ...{ seed: 0, inputs: {}, ...changes },
  };
  const result =
    cycles &&
    ({
      ...{
        cycles,
        instructions: cycles,
        counters: { instructions: cycles, stores_32: cycles },
        unused_extensions: [],
      },
      sizes: typeof spec.payload === "string" ? { message_bytes: 86 } : (spec.payload ?? {}),
      memory: { code_bytes: 500, static_bytes: 300, stack_bytes: 200 },
      timing_check: null,
      cold_cycles: null,
      memory_system: spec.memory_system === "flash" ? {} : (spec.memory_system ?? null),
      energy: { core_pj: 4 * cycles, uncalibrated: [], ...PROFILE },
      area: { added_ge: null },
      provenance: {
        compiler: "gcc 12",
        simulator: "Verilator 5",
        environment_digest: "",
        plugins: {},
      },
    } as unknown as Result);
  return {
    id: JSON.stringify(spec),
    status: result ? "succeeded" : "failed",
    spec,
    result: result || null,
  } as Run;
}
