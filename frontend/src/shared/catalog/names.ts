import type { Catalog, Payload, RunSpec } from "../../api/types";
import { memoryName } from "../platform/memory";

/** A stored run may name something that the catalog no longer has. */
const nameIn = (entries: { id: string; name: string }[], id: string) =>
  entries.find((entry) => entry.id === id)?.name ?? id;

export const algorithmName = (catalog: Catalog, id: string) => nameIn(catalog.algorithms, id);

export const coreName = (catalog: Catalog, id: string) => nameIn(catalog.cores, id);

export const DEFAULT_COMPILER = "gcc";

export const compilerName = (catalog: Catalog, id = DEFAULT_COMPILER) =>
  nameIn(catalog.compilers, id);

export const SOFTWARE = "none";

/** An ISE set as one word, which a URL keeps as it is and the API reads. */
export const setKey = (extensions: readonly string[]) =>
  extensions.toSorted().join("_") || SOFTWARE;

export const setMembers = (key: string) => (key === SOFTWARE ? [] : key.split("_"));

export const setName = (catalog: Catalog, key: string) =>
  setMembers(key)
    .map((id) => nameIn(catalog.extensions, id))
    .join("+") || "Software";

/** `zigbee/tag=4`, `100+8/nonce=64` or `output=64`, as the API reads it. */
export function payloadText(payload: Payload | number) {
  if (payload === null) return "block";
  if (typeof payload !== "object") return String(payload);
  const { message_bytes: message, ad_bytes: ad } = payload;
  const lengths = (["nonce", "tag", "output"] as const).flatMap((part) => {
    const size = payload[`${part}_bytes`];
    return size == null ? [] : `${part}=${size}`;
  });
  return [...(message == null ? [] : [`${message}${ad ? `+${ad}` : ""}`]), ...lengths].join("/");
}

/** `zigbee`, `100` or `100+8`: the payload without its options. */
export const payloadKey = (payload: Payload | number) =>
  payloadText(payload).replace(/\/?\w+=.*/, "");

/** The lengths that a payload sets besides its message, such as `8-byte tag`. */
export const payloadLengths = (payload: Payload) =>
  [...payloadText(payload).matchAll(/(\w+)=(\d+)/g)].map(
    ([, part, size]) => `${size}-byte ${part}`,
  );

/** As `payload_name` in schema/payload.py has it. */
export function payloadName(catalog: Catalog, payload: Payload) {
  if (payload === null) return "none";
  const key = payloadKey(payload);
  const name = /^\d/.test(key)
    ? `${key} byte${key === "1" ? "" : "s"}`
    : nameIn(catalog.payloads, key);
  return [name, ...payloadLengths(payload)].filter(Boolean).join(", ");
}

/** The algorithm, with its operation unless that goes without saying. */
export function workName(
  catalog: Catalog,
  spec: Pick<RunSpec, "algorithm" | "operation" | "binary" | "function">,
) {
  if (spec.binary) return `${spec.function} of unverified binary ${spec.binary.slice(0, 8)}`;
  const algorithm = catalog.algorithms.find(({ id }) => id === spec.algorithm);
  const usual = algorithm?.kind === "kem" ? undefined : algorithm?.operations[0]?.id;
  const name = algorithmName(catalog, spec.algorithm);
  return spec.operation === usual ? name : `${name} ${spec.operation}`;
}

export function runName(catalog: Catalog, spec: RunSpec) {
  const on = spec.payload === null ? "" : ` on ${payloadName(catalog, spec.payload)}`;
  const set = setName(catalog, setKey(spec.extensions));
  const bare = spec.binary ? "" : " in software";
  return `${workName(catalog, spec)}${on}${spec.extensions.length ? ` with ${set}` : bare}`;
}

export const UNVERIFIED = "Nothing checked what an unverified binary computed.";

export const timingName = (independent: boolean) =>
  independent ? "data-independent timing" : "variable timing";

/** The core, its timing mode if it has two, and its memory unless that is ideal. */
export function hostName(catalog: Catalog, spec: RunSpec) {
  const hasModes = catalog.cores.find(({ id }) => id === spec.core)?.timing_modes ?? true;
  const name = coreName(catalog, spec.core);
  const host = hasModes ? `${name} with ${timingName(spec.data_independent_timing)}` : name;
  return spec.memory_system ? `${host}, from ${memoryName(catalog, spec.memory_system)}` : host;
}

export const DEFAULT_CORE = "ibex";

export const STYLE_HINTS: Record<string, string> = {
  compact: "Small code, at -Os",
  fast: "The fewest cycles, whatever the size",
  "constant-time": "No secret decides a branch or an address: AES and GHASH without tables",
  bytewise: "Byte-oriented software: the weak baseline behind some published speed-ups",
  bitserial: "GHASH a bit at a time, as in the standard: the other weak baseline",
};

/** A style such as `fast-karatsuba-shift` is a form of `fast`. */
export function styleHint(style: string) {
  const [base, ...form] = style.split("-");
  const ofForm = form.length ? `The ${base} style, with: ${form.join(" ")}` : undefined;
  return STYLE_HINTS[style] ?? ofForm;
}
