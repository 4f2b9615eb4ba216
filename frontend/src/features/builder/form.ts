/** What the builder holds, and how that reads as a link and as a matrix. */
import type { Matrix, Operation } from "../../api/types";
import { splitList } from "../../shared/browser/useUrlState";
import {
  DEFAULT_COMPILER,
  DEFAULT_CORE,
  payloadText,
  setKey,
  setMembers,
  SOFTWARE,
} from "../../shared/catalog/names";
import { IDEAL, memoryText } from "../../shared/platform/memory";
import { distinct } from "../../shared/values/collections";
import { readNumber } from "../../shared/values/typedNumber";
import { OPTIONS, type Options, optionsFrom } from "./options";

export interface Form extends Options {
  title: string;
  /** The id of a user's stored sources, whose plug-in can then be chosen too. */
  sources: string;
  algorithms: string[];
  payloads: string[];
  /** Such as `tag=8`. Each holds for every payload that does not have its own. */
  lengths: string[];
  sets: string[];
  styles: string[];
  operations: string[];
  cores: string[];
  memories: string[];
  compilers: string[];
  optimization: string;
  seed: number;
  /** How many seeds to run, counting up from `seed`. */
  seeds: number;
  /** Exact bytes by name, as they were typed. The server reads them. */
  inputs: Record<string, string>;
}

export interface FormProps {
  form: Form;
  change: (changes: Partial<Form>) => void;
}

export const NUMBERS = {
  seed: { whole: true, max: 2 ** 32 - 1 },
  seeds: { whole: true, min: 1, max: 100 },
};
const NUMBER_NAMES = ["seed", "seeds"] as const;

// prettier-ignore
const LISTS = ["algorithms", "payloads", "lengths", "sets", "styles", "operations", "cores", "memories", "compilers"] as const;

export const BLANK: Form = {
  title: "",
  sources: "",
  algorithms: [],
  payloads: ["zigbee"],
  lengths: [],
  sets: [],
  styles: ["compact"],
  operations: [],
  cores: [DEFAULT_CORE],
  memories: [IDEAL],
  compilers: [DEFAULT_COMPILER],
  optimization: "",
  seed: 0,
  seeds: 1,
  inputs: {},
  ...optionsFrom((_, { usual }) => usual),
};

/** Exact bytes go in the fragment, which reaches no server's log. */
export function toUrl(form: Form) {
  const query = new URLSearchParams();
  for (const name of [...LISTS, "optimization", "sources", ...NUMBER_NAMES] as const) {
    if (String(form[name]) !== String(BLANK[name])) query.set(name, String(form[name]));
  }
  for (const [name, { usual, link }] of OPTIONS) if (form[name] !== usual) query.set(...link);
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
    sources: query.get("sources") ?? "",
    optimization: query.get("optimization") ?? "",
    inputs: hash.includes("=") ? Object.fromEntries(new URLSearchParams(hash.slice(1))) : {},
    ...optionsFrom((_, { usual, link }) => (query.has(...link) ? !usual : usual)),
  };
  for (const name of NUMBER_NAMES) {
    form[name] = readNumber(query.get(name) ?? "", NUMBERS[name]).value ?? BLANK[name];
  }
  for (const name of LISTS) {
    // A plus that was typed into the address arrives as a space.
    if (query.has(name)) form[name] = distinct(splitList(query.get(name)!.replaceAll(" ", "+")));
  }
  return { ...form, sets: form.sets.map((set) => setKey(set.split(/[+_]/))) };
}

/** A sentence for each value in a link that `fromUrl` cannot use. */
export function refusedIn(search: string) {
  return [...new URLSearchParams(search)].flatMap(([name, value]) => {
    const number = NUMBER_NAMES.find((each) => each === name);
    const only = OPTIONS.find(([, { link }]) => link[0] === name)?.[1].link[1];
    let problem = number && readNumber(value, NUMBERS[number]).problem;
    if (only && value !== only) problem = `Its one value is ${only}.`;
    return value && problem ? `The link's ${name}=${value} is not used. ${problem}` : [];
  });
}

export const lengthName = (length: string) => length.split("=")[0]!;

/** Given bytes of a message leave no size to choose. */
export const hasOwnMessage = (form: Form, operations: Operation[]) =>
  operations.some(
    ({ buffers, payload_sizes }) =>
      payload_sizes.includes("message_bytes") &&
      buffers.some(({ name, size_name }) => size_name === "message_bytes" && name in form.inputs),
  );

export const takesMessage = (operations: Operation[]) =>
  operations.some(({ payload_sizes }) => payload_sizes.includes("message_bytes"));

/** With no operation known, as for a link from another server, the server has the last word. */
export const needsPayload = (form: Form, operations: Operation[]) =>
  !operations.length || (takesMessage(operations) && !hasOwnMessage(form, operations));

function payloadsOf(form: Form, operations: Operation[]) {
  if (!needsPayload(form, operations)) return form.lengths.length ? [form.lengths.join("/")] : [];
  return form.payloads.map((payload) => {
    const own = payload.split("/").map(lengthName);
    return [payload, ...form.lengths.filter((each) => !own.includes(lengthName(each)))].join("/");
  });
}

/** `operations` are those that the form has chosen. */
export const toMatrix = (form: Form, operations: Operation[]): Matrix => ({
  title: form.title,
  ...(form.sources && { sources: form.sources }),
  algorithms: form.algorithms,
  payloads: payloadsOf(form, operations),
  extension_sets: form.sets.map(setMembers),
  implementations: form.styles,
  operations: form.operations,
  optimization: form.optimization || null,
  cores: form.cores,
  ...(String(form.memories) !== IDEAL && { memory_systems: form.memories }),
  ...(String(form.compilers) !== DEFAULT_COMPILER && { compilers: form.compilers }),
  seed: form.seed,
  seeds: form.seeds > 1 ? Array.from({ length: form.seeds }, (_, i) => form.seed + i) : [],
  inputs: form.inputs,
  ...optionsFrom((name) => form[name]),
});

export function fromMatrix(matrix: Matrix): Form {
  const payloads = (matrix.payloads ?? []).map((payload) => payloadText(payload).split("/"));
  const lengths = (payloads[0] ?? []).filter(
    (part) => part.includes("=") && payloads.every((parts) => parts.includes(part)),
  );
  const sizes = payloads
    .map((parts) => parts.filter((part) => !lengths.includes(part)).join("/"))
    .filter(Boolean);
  const sets = (matrix.extension_sets ?? []).map((set) => setKey([set].flat()));
  return {
    title: matrix.title ?? "",
    sources: matrix.sources ?? "",
    algorithms: matrix.algorithms,
    payloads: sizes.length ? sizes : BLANK.payloads,
    lengths,
    sets: sets.filter((set) => set !== SOFTWARE),
    styles: matrix.implementations ?? BLANK.styles,
    operations: matrix.operations ?? [],
    optimization: matrix.optimization ?? "",
    cores: matrix.cores?.length ? matrix.cores : BLANK.cores,
    memories: matrix.memory_systems?.length
      ? matrix.memory_systems.map(memoryText)
      : BLANK.memories,
    compilers: matrix.compilers?.length ? matrix.compilers : BLANK.compilers,
    seed: matrix.seeds?.[0] ?? matrix.seed ?? 0,
    seeds: matrix.seeds?.length || 1,
    inputs: matrix.inputs ?? {},
    ...optionsFrom((name, { usual }) => matrix[name] ?? usual),
  };
}

/** The builder has seeds only as a range, and of a limited length. */
export const hasSeedRange = ({ seeds = [] }: Matrix) =>
  seeds.length <= NUMBERS.seeds.max && seeds.every((seed, index) => seed === seeds[0]! + index);
