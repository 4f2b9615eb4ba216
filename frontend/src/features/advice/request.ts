/** A request for advice, as the form and the report change it. */
import type { AdviceRequest, Item, Platform } from "../../shared/advice/types";
import { DEFAULT_CORE } from "../../shared/catalog/names";
import { IDEAL } from "../../shared/platform/memory";
import { exactly } from "../../shared/values/format";

/** The bounds of schema/advice/request.py. */
export const MAX_ITEMS = 64;
export const MAX_PLATFORMS = 12;
export const MAX_FILE_BYTES = 2 ** 20;
export const COUNT = { max: 1e12 };
export const BUDGET = { min: -1e9, max: 1e9, whole: true, unit: "GE" };
export const MAX_NOTE_LENGTH = 1000;

export const USUAL_PLATFORM = { core: DEFAULT_CORE, memory_system: IDEAL, compiler: "gcc" };

const USUAL_ITEM = { data_independent_timing: true, seed: 0, timing_check: false, inputs: {} };
const USUAL_REQUEST = { goal: "cycles", constant_time: false, platforms: [], references: [] };

function without<T extends object>(usual: Record<string, unknown>, fields: T) {
  const given = Object.entries(fields).filter(
    ([name, value]) =>
      value != null && value !== "" && JSON.stringify(value) !== JSON.stringify(usual[name]),
  );
  return Object.fromEntries(given) as T;
}

/** Without what goes without saying, and without `synthesize`, which is no part of the question. */
export function tidy(request: AdviceRequest): AdviceRequest {
  const platforms = platformsOf(request).map((platform) => without(USUAL_PLATFORM, platform));
  return without(USUAL_REQUEST, {
    ...request,
    synthesize: undefined,
    platforms: JSON.stringify(platforms) === "[{}]" ? [] : platforms,
    workload: request.workload.map((item) => without(USUAL_ITEM, item)),
  });
}

/** There is always one. */
export function platformsOf({ platforms = [] }: AdviceRequest): Platform[] {
  const listed = platforms.map((each) => (typeof each === "string" ? { core: each } : each));
  return listed.length ? listed : [{}];
}

const CHANGED = /^The count was changed from ([\d.,e+-]+), of which the note said: /;

/** A note says where a count comes from, so it must not seem to vouch for another. */
export function withCount(item: Item, count: number): Item {
  const [prefix = "", from = exactly(item.count ?? 1)] = CHANGED.exec(item.note ?? "") ?? [];
  const own = item.note?.slice(prefix.length);
  if (!own || from === exactly(count)) return { ...item, count, note: own };
  const note = `The count was changed from ${from}, of which the note said: ${own}`;
  return { ...item, count, note: note.slice(0, MAX_NOTE_LENGTH) };
}
