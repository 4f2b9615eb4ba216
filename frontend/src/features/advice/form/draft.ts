/** What the form holds, and how that reads as a link. */
import { formLink } from "../../../shared/advice/link";
import type { AdviceRequest, Scenario } from "../../../shared/advice/types";
import { tidy } from "../request";

export interface Draft {
  request: AdviceRequest;
  /** The id of the scenario that the workload began as. */
  scenario?: string;
}

export interface FormProps {
  request: AdviceRequest;
  change: (changes: Partial<AdviceRequest>) => void;
  /** The server's refusal of the field at this path, such as `workload.0.payload`. */
  errorAt: (path: string) => string | undefined;
}

/** Browsers refuse a longer address. */
const LONGEST_FRAGMENT = 1_000_000;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const hasOnly = (type: string, fields: Record<string, unknown>, names: string) =>
  names.split(" ").every((name) => fields[name] == null || typeof fields[name] === type);

const isListOf = (value: unknown, isMember: (member: unknown) => boolean) =>
  Array.isArray(value) && value.every(isMember);

const isText = (value: unknown) => typeof value === "string";

const isItem = (item: unknown) =>
  isRecord(item) &&
  hasOnly("string", item, "algorithm operation implementation label note") &&
  hasOnly("number", item, "count");

const isPlatform = (platform: unknown) =>
  isText(platform) ||
  (isRecord(platform) &&
    hasOnly("string", platform, "core compiler") &&
    hasOnly("number", platform, "cache_ge") &&
    platform.memory_system !== null);

/** Whether the form can show it. The server has the last word on what it means. */
const isRequest = (value: unknown): value is AdviceRequest =>
  isRecord(value) &&
  hasOnly("string", value, "title description goal technology") &&
  hasOnly("number", value, "budget_ge max_flash_bytes max_ram_bytes max_silicon_um2") &&
  hasOnly("number", value, "workloads_per_day sleep_uw battery_mwh") &&
  isListOf(value.workload, isItem) &&
  isListOf(value.references ?? [], isText) &&
  (value.platforms === undefined || isListOf(value.platforms, isPlatform)) &&
  (value.extensions == null || isText(value.extensions) || isListOf(value.extensions, isText));

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** `problem` names the part of the link that cannot be used. A new question gets `technology`. */
export function fromUrl(
  { search, hash }: { search: string; hash: string },
  scenarios: Scenario[],
  technology?: string,
) {
  const query = new URLSearchParams(search);
  const [named, sources] = [query.get("scenario"), query.get("sources")];
  const scenario = scenarios.find(({ id }) => id === named);
  const text = new URLSearchParams(hash.slice(1)).get("request");
  const given = text === null ? (scenario?.request ?? { workload: [] }) : parsed(text);
  const request = tidy({
    ...(isRequest(given) ? given : { workload: [] }),
    ...(text === null && technology && { technology }),
    ...(sources && { sources }),
  });
  let problem = named && !scenario && `This server has no scenario called ${named}.`;
  if (!isRequest(given))
    problem = "The link's workload is cut short or damaged, so it is not used.";
  return { draft: { request, scenario: scenario?.id } as Draft, problem };
}

export function toUrl({ request, scenario }: Draft) {
  const { pathname, search, hash } = formLink(tidy(request));
  const query = new URLSearchParams(search);
  if (scenario) query.set("scenario", scenario);
  return `${pathname}${query.size ? `?${query}` : ""}${hash.length > LONGEST_FRAGMENT ? "" : hash}`;
}

/** A workload alone, as a spreadsheet has it, keeps the form's platforms and limits. */
export function loaded(now: AdviceRequest, given: AdviceRequest): AdviceRequest {
  const { title, description, references, workload, ...settings } = tidy(given);
  const kept = Object.keys(settings).length
    ? { sources: now.sources, technology: now.technology }
    : now;
  return { ...kept, ...settings, title, description, references, workload };
}
