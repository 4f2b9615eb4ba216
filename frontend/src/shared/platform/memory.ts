/** Memory systems as text and by name. Both forms are those of schema/memory.py. */
import type { Catalog, MemoryChoice, MemoryValues } from "../../api/types";
import { count } from "../values/format";

export const IDEAL = "ideal";

/** What `flash/…` starts from. */
export const FLASH: MemoryValues = {
  wait_states: 3,
  line_bytes: 16,
  prefetch: false,
  cache_bytes: 0,
  tables: "flash",
};

const FIELDS = Object.keys(FLASH) as (keyof MemoryValues)[];

/** Moving code by a few bytes changes cycles from flash by about this much, so less is a tie. */
export const LAYOUT_NOISE = 0.05;

export const MODELLED_MEMORY =
  "The flash and its cache are a timing model around the core's RTL, and no particular chip's.";

/** `ideal`, `cached-flash` or `flash/wait_states=5/prefetch`: one word, which the API reads. */
export function memoryText(choice: MemoryChoice = IDEAL) {
  if (typeof choice === "string") return choice;
  const changed = FIELDS.filter((name) => (choice[name] ?? FLASH[name]) !== FLASH[name]);
  const options = changed.map((name) => (choice[name] === true ? name : `${name}=${choice[name]}`));
  return ["flash", ...options].join("/");
}

/** The same, by a preset's name wherever there is one with these values. */
export function exactText(catalog: Catalog, values: MemoryValues) {
  const text = memoryText(values);
  const preset = catalog.memory_systems.find((p) => p.values && memoryText(p.values) === text);
  return preset?.id ?? text;
}

/** Null for ideal memory, and undefined for text that `memoryText` would not have written. */
export function memoryValues(catalog: Catalog, choice: MemoryChoice = IDEAL) {
  if (typeof choice !== "string") return { ...FLASH, ...choice };
  if (choice === IDEAL) return null;
  const preset = catalog.memory_systems.find(({ id }) => id === choice);
  if (preset) return { ...FLASH, ...preset.values };
  const options = choice.split("/").slice(1);
  const pairs = options.map((option) => {
    const [name, value] = option.split("=");
    return [name, value === undefined || (/^\d+$/.test(value) ? Number(value) : value)];
  });
  const values = { ...FLASH, ...Object.fromEntries(pairs) } as MemoryValues;
  return memoryText(values) === choice ? values : undefined;
}

export const cacheName = (bytes: number) =>
  bytes < 1024 ? `${bytes}-byte` : `${bytes / 1024} KiB`;

/** What sets a flash apart besides its wait states, such as `prefetch`. */
export const memoryTraits = ({ line_bytes, prefetch, cache_bytes, tables }: MemoryValues) =>
  [
    line_bytes !== FLASH.line_bytes && `${line_bytes}-byte lines`,
    prefetch && "prefetch",
    cache_bytes > 0 && `${cacheName(cache_bytes)} cache`,
    tables === "ram" && "tables in RAM",
  ].filter((trait) => trait !== false);

/** `ideal memory`, or `flash with 5 wait states, prefetch`. */
export function memoryName(catalog: Catalog, choice: MemoryChoice = IDEAL) {
  const values = memoryValues(catalog, choice);
  if (!values) return values === null ? "ideal memory" : memoryText(choice);
  return `flash with ${[count(values.wait_states, "wait state"), ...memoryTraits(values)].join(", ")}`;
}
