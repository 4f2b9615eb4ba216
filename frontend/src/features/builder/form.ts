import type { Catalog, Matrix } from "../../api/types";
import { distinct } from "../../shared/collections";
import { payloadKey, setKey, setMembers, SOFTWARE } from "../../shared/names";
import { splitList } from "../../shared/useUrlState";

export interface Form {
  title: string;
  algorithms: string[];
  payloads: string[];
  sets: string[];
  styles: string[];
  operations: string[];
  optimization: string;
  variableTiming: boolean;
  seed: number;
  /** Exact bytes in hex, by name. A message among them takes the place of the payloads. */
  inputs: Record<string, string>;
}

export interface FormProps {
  form: Form;
  change: (changes: Partial<Form>) => void;
}

const LISTS = ["algorithms", "payloads", "sets", "styles", "operations"] as const;

const BLANK: Form = {
  title: "",
  algorithms: [],
  payloads: ["zigbee"],
  sets: [],
  styles: ["compact"],
  operations: [],
  optimization: "",
  variableTiming: false,
  seed: 0,
  inputs: {},
};

/** Exact bytes go in the fragment, which has no limit of size and reaches no server's log. */
export function toUrl(form: Form) {
  const query = new URLSearchParams();
  for (const name of LISTS) {
    if (form[name].join() !== BLANK[name].join()) query.set(name, form[name].join());
  }
  if (form.optimization) query.set("optimization", form.optimization);
  if (form.variableTiming) query.set("timing", "variable");
  if (form.seed) query.set("seed", String(form.seed));
  if (form.title) query.set("title", form.title);
  const search = query.toString().replaceAll("%2C", ",");
  const hash = new URLSearchParams(form.inputs).toString();
  return { search: search && `?${search}`, hash: hash && `#${hash}` };
}

export function fromUrl({ search, hash }: { search: string; hash: string }): Form {
  const query = new URLSearchParams(search);
  const form: Form = {
    ...BLANK,
    title: query.get("title") ?? "",
    optimization: query.get("optimization") ?? "",
    variableTiming: query.get("timing") === "variable",
    seed: Number(query.get("seed")) || 0,
    inputs: hash.includes("=") ? Object.fromEntries(new URLSearchParams(hash.slice(1))) : {},
  };
  for (const name of LISTS) {
    // A plus that was typed into the address arrives as a space.
    if (query.has(name)) form[name] = distinct(splitList(query.get(name)!.replaceAll(" ", "+")));
  }
  return { ...form, sets: form.sets.map((set) => setKey(set.split(/[+_]/))) };
}

export const hasOwnBytes = (form: Form) => "message" in form.inputs || "ciphertext" in form.inputs;

export const toMatrix = (form: Form): Matrix => ({
  title: form.title,
  algorithms: form.algorithms,
  payloads: hasOwnBytes(form) ? [] : form.payloads,
  extension_sets: form.sets.map(setMembers),
  implementations: form.styles,
  operations: form.operations,
  optimization: form.optimization || null,
  data_independent_timing: !form.variableTiming,
  seed: form.seed,
  inputs: form.inputs,
});

export const fromMatrix = (matrix: Matrix): Form => ({
  title: matrix.title ?? "",
  algorithms: matrix.algorithms,
  payloads: matrix.payloads?.length ? matrix.payloads.map(payloadKey) : BLANK.payloads,
  sets: (matrix.extension_sets ?? []).map((s) => setKey([s].flat())).filter((s) => s !== SOFTWARE),
  styles: matrix.implementations ?? BLANK.styles,
  operations: matrix.operations ?? [],
  optimization: matrix.optimization ?? "",
  variableTiming: matrix.data_independent_timing === false,
  seed: matrix.seed ?? 0,
  inputs: matrix.inputs ?? {},
});

export const chosenAlgorithms = (catalog: Catalog, form: Form) =>
  catalog.algorithms.filter(({ id }) => form.algorithms.includes(id));

/** The sets that some chosen algorithm has code for, in a chosen style. Smallest first. */
export function usefulSets(catalog: Catalog, form: Form) {
  const styles = chosenAlgorithms(catalog, form).flatMap((each) => each.implementations);
  const sets = styles.filter(({ id }) => form.styles.includes(id)).flatMap((s) => s.extension_sets);
  return distinct(sets.toSorted((a, b) => a.length - b.length).map(setKey));
}

/** Sizes from `from` to `to`, evenly spaced or by a constant factor. */
export function sweep(from: number, to: number, steps: number, geometric: boolean) {
  const start = Math.max(from, 1);
  const at = (t: number) => (geometric ? start * (to / start) ** t : from + (to - from) * t);
  const sizes = Array.from({ length: steps }, (_, i) =>
    i ? Math.round(at(i / (steps - 1))) : from,
  );
  return distinct(sizes).sort((a, b) => a - b);
}

export const textToHex = (text: string) =>
  Array.from(new TextEncoder().encode(text), (byte) => byte.toString(16).padStart(2, "0")).join("");
