import type { Catalog, Result, Run, RunSpec } from "../../../api/types";
import { distinct } from "../../../shared/values/collections";
import { setColor } from "../../../shared/ui/colors";
import { METRIC_IDS, type MetricId, METRICS } from "../../../shared/runs/metrics";
import {
  algorithmName,
  compilerName,
  coreName,
  DEFAULT_COMPILER,
  payloadKey,
  payloadLengths,
  payloadName,
  payloadText,
  setKey,
  setName,
  SOFTWARE,
  timingName,
  workName,
} from "../../../shared/catalog/names";
import { memoryName, memoryText } from "../../../shared/platform/memory";
import { capitalize } from "../../../shared/values/format";
import { pairRuns } from "./baselines";
import { addSplits, type Split } from "./gains";
import { type Cell, keyOf, oneByOne, overSeeds } from "./seeds";
import { FILTERS, type FilterId, type View } from "./view";

/** A run, with what the charts and the table need to name it and to relate it to others. */
export interface Entry extends Cell {
  /** The same for runs that differ only in their ISE set. */
  row: string;
  rowName: string;
  /** The row within a sentence: its task, such as `AES-128-CCM on Zigbee`, and its details. */
  phrase: string;
  task: string;
  /** The settings that tell it from other rows, such as `fast, CVA6`. */
  details: string;
  /** The lengths that its payload sets, such as `8-byte tag`. */
  lengths: string;
  /** The same for runs that differ only in their ISE set and their payload. */
  series: string;
  seriesName: string;
  /** The same for runs that do the same job, so that one could stand in for another. */
  job: string;
  /** The same for runs that do the same job on whatever platform. */
  purpose: string;
  /** Its core, memory system and compiler; and by name, those of them that differ between rows. */
  platform: string;
  platformName: string;
  /** The same for rows that differ only in their platform, and the details that are left. */
  anyPlatform: string;
  settings: string;
  /** The same for rows that differ only in their memory system. */
  anyMemory: string;
  anyMemoryName: string;
  work: string;
  kind: string | undefined;
  set: string;
  setName: string;
  color: string;
  facets: Record<FilterId, { value: string; label: string }>;
  /** Null until the run has succeeded, or where the figure was not measured. */
  values: Record<MetricId, number | null>;
  baseline?: Entry;
  split?: Split;
}

export interface Point extends Entry {
  run: Run & { result: Result };
}

export const isPoint = (entry: Entry): entry is Point => entry.run.result !== null;

/** How many times less than its baseline. */
export function gain(entry: Entry, metric: MetricId) {
  const [own, base] = [entry.values[metric], entry.baseline?.values[metric]];
  return own && base ? base / own : null;
}

/** The figure to chart: as measured, or in percent of the baseline's `whole`. */
export function shown(entry: Entry, metric: MetricId, relative: boolean, whole = metric) {
  const [own, base] = [entry.values[metric], entry.baseline?.values[whole]];
  if (!relative) return own;
  return own !== null && base ? (100 * own) / base : null;
}

export const checksOf = ({ runs }: Entry) =>
  runs.flatMap(({ result }) => result?.timing_check ?? []);

/** The names of what its runs count as they go, such as ML-DSA's `attempts`. */
export const talliesOf = ({ run }: Entry) => Object.keys(run.result?.tallies ?? {});

const verdictOf = ({ result }: Run) => result?.accepted ?? result?.tag_valid ?? result?.key_valid;

export const isRejected = ({ runs }: Entry) => runs.some((run) => verdictOf(run) === false);

/** The seed of a median says nothing about the entry. */
const specOf = ({ run, runs }: Cell) => (runs.length > 1 ? { ...run.spec, seed: 0 } : run.spec);

interface Options {
  /** Runs that differ only in their seed make one entry. */
  medians?: boolean;
  /** The id of each run's baseline. */
  baselines?: Map<string, string | undefined>;
}

export function toEntries(runs: Run[], catalog: Catalog, view: View, options: Options = {}) {
  const { medians, baselines = pairRuns(runs, view) } = options;
  const cells = medians ? overSeeds(runs) : oneByOne(runs);
  // Two versions of a user's sources may have one name for different units, so each has its rows.
  const hasVersions = distinct(runs.flatMap(({ spec }) => spec.sources ?? [])).length > 1;
  const cellSpecs = cells
    .map(specOf)
    .map((spec) => (hasVersions && spec.sources ? { ...spec, sources_in_baseline: true } : spec));
  const rows = cellSpecs.map((spec) => keyOf(spec, { extensions: [] }));
  const specs = new Map(rows.map((row, index) => [row, cellSpecs[index]!]));
  const distinctions = whatDiffers([...specs.values()], catalog);
  const names = new Map(
    [...specs].map(([row, spec]) => [row, namesOf(spec, catalog, distinctions)]),
  );
  const looks = new Map<string, [string, string]>();
  const entries = cells.map((cell, index): Entry => {
    const [{ spec, result }, row] = [cell.run, rows[index]!];
    const [set, named] = [setKey(spec.extensions), names.get(row)!];
    if (!looks.has(set)) looks.set(set, [setName(catalog, set), setColor(catalog, set)]);
    const [label, color] = looks.get(set)!;
    const values = {} as Entry["values"];
    for (const id of METRIC_IDS) values[id] = result && METRICS[id].read(result, view.pricing);
    return {
      ...cell,
      ...named,
      ...{ row, set, setName: label, color, values },
      facets: { ...named.facets, sets: { value: set, label } },
    };
  });
  // A median is set against the baseline's median.
  const byRun = new Map(entries.flatMap((entry) => entry.runs.map(({ id }) => [id, entry])));
  for (const entry of entries) {
    const baseline = byRun.get(baselines.get(entry.run.id) ?? "");
    if (baseline && isPoint(baseline)) entry.baseline = baseline;
  }
  addSplits(byRun, runs, view);
  return entries;
}

/** What the runs of one row share. */
function namesOf(spec: RunSpec, catalog: Catalog, distinctions: Distinction[]) {
  const named = (wanted: (about: Distinction["about"]) => boolean) =>
    distinctions
      .filter(({ about }) => wanted(about))
      .map(({ of }) => of(spec))
      .filter(Boolean);
  const [work, details] = [workName(catalog, spec), named(() => true)];
  const [memory, compiler] = [memoryText(spec.memory_system), spec.compiler ?? DEFAULT_COMPILER];
  const payload = spec.payload === null ? [] : [payloadName(catalog, spec.payload)];
  const kind = catalog.algorithms.find(({ id }) => id === spec.algorithm)?.kind;
  const task = [work, ...payload].join(" on ");
  // Single blocks differ in size from one algorithm to the next, and KEMs in strength.
  const purpose = spec.binary
    ? work
    : `${!payloadKey(spec.payload) || spec.payload === null ? spec.algorithm : kind} ${spec.operation}`;
  const anyMemory = { extensions: [], memory_system: undefined };
  return {
    ...{ work, kind, task, purpose, details: details.join(", ") },
    rowName: [work, ...payload, ...details].join(" · "),
    phrase: task + (details.length ? ` (${details.join(", ")})` : ""),
    lengths: payloadLengths(spec.payload).join(", "),
    series: keyOf(spec, { extensions: [], payload: null }),
    seriesName: [work, ...details].join(" · "),
    // A cycle of one chip is not that of another.
    job: `${purpose} ${spec.core} ${memory}`,
    platform: `${spec.core} ${memory} ${compiler}`,
    platformName: named((about) => about !== "run").join(", "),
    anyPlatform: keyOf(spec, { ...anyMemory, core: "", compiler: undefined }),
    settings: named((about) => about === "run").join(", "),
    anyMemory: keyOf(spec, anyMemory),
    anyMemoryName: [work, ...payload, ...named((about) => about !== "memory")].join(" · "),
    facets: {
      algorithms: {
        value: spec.algorithm,
        label: spec.binary ? "Unverified binaries" : algorithmName(catalog, spec.algorithm),
      },
      payloads: { value: payloadText(spec.payload), label: payloadName(catalog, spec.payload) },
      styles: { value: spec.implementation, label: spec.implementation },
      cores: { value: spec.core, label: coreName(catalog, spec.core) },
      memories: { value: memory, label: capitalize(memoryName(catalog, spec.memory_system)) },
      compilers: { value: compiler, label: compilerName(catalog, compiler) },
    },
  };
}

interface Distinction {
  about: "run" | "core" | "memory" | "compiler";
  of: (spec: RunSpec) => string;
}

/** Beyond algorithm and payload, a name has only the settings that differ between these rows. */
function whatDiffers(specs: RunSpec[], catalog: Catalog) {
  const varies = (of: (spec: RunSpec) => unknown) => distinct(specs.map(of)).length > 1;
  const styles = distinct(specs.map((spec) => spec.implementation)).length;
  const levels = distinct(specs.map((spec) => spec.implementation + spec.optimization)).length;
  const inputSets = distinct(specs.map((spec) => JSON.stringify(spec.inputs)));
  const tellsApart = (changes: Partial<RunSpec>) =>
    distinct(specs.map((spec) => keyOf(spec, { extensions: [], ...changes }))).length <
    specs.length;
  const usual: Distinction[] = [
    { about: "run", of: (spec) => (spec.binary ? "" : spec.implementation) },
    { about: "core", of: (spec) => coreName(catalog, spec.core) },
    { about: "memory", of: (spec) => memoryName(catalog, spec.memory_system) },
    { about: "compiler", of: (spec) => (spec.binary ? "" : compilerName(catalog, spec.compiler)) },
    { about: "run", of: (spec) => timingName(spec.data_independent_timing) },
    { about: "run", of: (spec) => `seed ${spec.seed}` },
  ];
  const parts = usual.filter(({ of }) => distinct(specs.map(of).filter(Boolean)).length > 1);
  const add = (of: Distinction["of"]) => parts.push({ about: "run", of });
  if (varies((spec) => spec.timing_check) && tellsApart({ timing_check: undefined }))
    add((spec) => (spec.timing_check ? "timing checked" : "unchecked"));
  if (
    specs.some((spec) => spec.sources) &&
    tellsApart({ sources: undefined, sources_in_baseline: undefined })
  )
    add(({ sources, sources_in_baseline }) =>
      sources && sources_in_baseline ? `version ${sources.slice(0, 8)}` : "built-in",
    );
  if (levels > styles) add((spec) => spec.optimization && `-${spec.optimization}`);
  if (inputSets.length > 1 && tellsApart({ inputs: {} }))
    add((spec) => `inputs ${inputSets.indexOf(JSON.stringify(spec.inputs)) + 1}`);
  return parts;
}

/** The options that these values of a filter choose. Older links name `64/nonce=8` as `64`. */
export function passing(options: { value: string }[], chosen: string[]) {
  const values = options.map(({ value }) => value);
  return chosen.flatMap((one) =>
    values.includes(one)
      ? one
      : values.filter((value) => value.startsWith(`${one}/`) && !one.startsWith("flash")),
  );
}

export function applyFilters(entries: Entry[], filters: View["filters"]) {
  return FILTERS.filter((id) => filters[id].length).reduce((left, id) => {
    const allowed = new Set(passing(facetOptions(entries, id), filters[id]));
    return left.filter(({ facets }) => allowed.has(facets[id].value));
  }, entries);
}

export function facetOptions(entries: Entry[], id: FilterId) {
  return [...new Map(entries.map(({ facets }) => [facets[id].value, facets[id]])).values()];
}

export function baselineName(entries: Entry[], catalog: Catalog, view: View) {
  if (view.baselineRun) {
    const chosen = entries.find(({ baseline }) => baseline)?.baseline;
    return chosen
      ? `${chosen.phrase}${chosen.set === SOFTWARE ? "" : ` with ${chosen.setName}`}`
      : "the chosen run";
  }
  const set = setName(catalog, view.baseline).replace("Software", "software");
  const styles = facetOptions(
    entries.filter(({ run }) => !run.spec.binary),
    "styles",
  );
  const style = view.baselineStyle || (styles.length === 1 && styles[0]!.value);
  return style ? `${set} in the ${style} style` : `${set} of the same style`;
}
