import { binaryUrl } from "../../api/client";
import { sessionQuery } from "../../api/session";
import type { Matrix, RunSpec } from "../../api/types";
import { queries } from "../../app/queries";
import { payloadText } from "../catalog/names";
import type { Prices } from "../energy/prices";
import { memoryText } from "../platform/memory";

/** Linux refuses an argument of 128 KiB, but the shell's own printf takes any. */
const MAX_WORD = 32_000;

/** One word for a POSIX shell, whatever it holds. */
export const shellWord = (text: string) =>
  /^[\w+./:=-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;

/** By the variable's name, so that a command that is passed on does not give the token away. */
const tokenHeader = () =>
  queries.getQueryData(sessionQuery.queryKey)?.token_required
    ? '-H "Authorization: Bearer $ISEBENCH_TOKEN" '
    : "";

export function curlCommand(origin: string, path: string, body: unknown, prices: Prices = {}) {
  const url = `${origin}/api/v1/${path}?${new URLSearchParams({ wait: "60", ...prices })}`;
  const command = `curl ${shellWord(url)} -H 'Content-Type: application/json' ${tokenHeader()}`;
  const json = JSON.stringify(body);
  return json.length > MAX_WORD
    ? piped(body, `${command}-d @-`)
    : `${command}-d ${shellWord(json)}`;
}

const flags = (name: string, values: readonly string[] = []) =>
  values.map((value) => `--${name}=${shellWord(value)}`);

const piped = (document: unknown, command: string) =>
  `printf %s ${shellWord(JSON.stringify(document))} | ${command}`;

/** `clock_mhz` becomes `--clock-mhz`. */
const viewFlags = (view: Record<string, string>) =>
  Object.entries(view).flatMap(([name, value]) => flags(name.replaceAll("_", "-"), [value]));

const isLong = ({ inputs }: RunSpec | Matrix) => JSON.stringify(inputs ?? {}).length > MAX_WORD;

function settingFlags(settings: RunSpec | Matrix) {
  const inputs = Object.entries(settings.inputs ?? {}).map(([name, hex]) => `${name}=${hex}`);
  return [
    ...flags("optimization", settings.optimization ? [settings.optimization] : []),
    ...(settings.data_independent_timing === false ? ["--variable-timing"] : []),
    ...flags("seed", settings.seed ? [String(settings.seed)] : []),
    ...flags("input", inputs),
    ...(settings.timing_check ? ["--timing-check"] : []),
    ...flags("sources", settings.sources ? [settings.sources] : []),
  ];
}

/** It fetches the file first. */
function profileCommand(spec: RunSpec, binary: string, prices: Prices) {
  const file = `${binary.slice(0, 8)}.elf`;
  const fetch = `curl -fo ${file} ${tokenHeader()}${shellWord(location.origin + binaryUrl(binary))}`;
  return [
    `${fetch} && ./isebench profile ${file}`,
    ...flags("function", [spec.function!]),
    ...flags("ise", spec.extensions),
    ...flags("core", [spec.core]),
    ...flags("memory", spec.memory_system ? [memoryText(spec.memory_system)] : []),
    ...(spec.data_independent_timing ? ["--constant-timing"] : []),
    ...(spec.sources
      ? [...flags("sources", [spec.sources]), ...flags("server", [location.origin])]
      : []),
    ...viewFlags(prices),
  ].join(" ");
}

export function runCommand(spec: RunSpec, prices: Prices = {}) {
  if (spec.binary) return profileCommand(spec, spec.binary, prices);
  if (spec.waveform || isLong(spec)) {
    const waveform = flags("waveform", spec.waveform ? ["run.fst"] : []);
    return piped(spec, ["./isebench run", ...waveform, ...viewFlags(prices), "--spec -"].join(" "));
  }
  return [
    `./isebench run ${spec.algorithm}`,
    ...flags("operation", [spec.operation]),
    ...flags("payload", spec.payload === null ? [] : [payloadText(spec.payload)]),
    ...flags("ise", spec.extensions),
    ...flags("style", [spec.implementation]),
    ...flags("core", [spec.core]),
    ...flags("memory", spec.memory_system ? [memoryText(spec.memory_system)] : []),
    ...flags("compiler", spec.compiler ? [spec.compiler] : []),
    ...settingFlags(spec),
    ...viewFlags(prices),
  ].join(" ");
}

export function compareCommand(
  matrix: Matrix,
  view: Prices & { baseline?: string; baseline_style?: string } = {},
) {
  if (matrix.seeds?.length || isLong(matrix))
    return piped(matrix, ["./isebench compare", ...viewFlags(view), "--file -"].join(" "));
  const sets = (matrix.extension_sets ?? []).map((set) => [set].flat().join("+")).filter(Boolean);
  return [
    `./isebench compare ${matrix.algorithms.join(" ")}`,
    ...flags("operation", matrix.operations),
    ...flags("payload", matrix.payloads?.map(payloadText)),
    ...flags("ise", sets),
    ...flags("style", matrix.implementations),
    ...flags("core", matrix.cores),
    ...flags("memory", matrix.memory_systems?.map(memoryText)),
    ...flags("compiler", matrix.compilers),
    ...settingFlags(matrix),
    ...flags("title", matrix.title ? [matrix.title] : []),
    ...viewFlags(view),
  ].join(" ");
}
