/** Made-up runs for the tests of pure functions. They have only the fields that those read. */
import type { Catalog, Result, Run, RunSpec } from "./api/types";

const algorithm = (id: string, name: string, kind: string) => ({
  ...{ id, name, kind, operations: [{ id: "encrypt" }] },
  implementations: [{ id: "compact", extension_sets: [["zkne"], ["zbkb", "zkne"]] }],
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
} as unknown as Catalog;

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
      ...{ cycles, instructions: cycles, counters: {}, unused_extensions: [] },
      sizes: typeof spec.payload === "string" ? { message_bytes: 86 } : spec.payload,
      memory: { code_bytes: 500, static_bytes: 300, stack_bytes: 200 },
      energy: { core_pj: 4 * cycles, fetch_pj: cycles, data_pj: cycles / 2, core_pj_per_cycle: 4 },
      area: { added_ge: null },
      provenance: { compiler: "gcc 12" },
    } as unknown as Result);
  return {
    id: JSON.stringify(spec),
    status: result ? "succeeded" : "failed",
    spec,
    result: result || null,
  } as Run;
}
