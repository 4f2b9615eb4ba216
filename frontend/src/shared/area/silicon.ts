import type { Result } from "../../api/types";
import { distinct } from "../values/collections";
import { listed, MISSING, number } from "../values/format";

export const LOWERED = "A clock marked * is lowered by a unit.";

/** `1.25 ms`, from microseconds. */
export function duration(us: number | null | undefined) {
  if (us == null) return MISSING;
  const [value, unit] = us >= 1e6 ? [us / 1e6, "s"] : us >= 1e3 ? [us / 1e3, "ms"] : [us, "µs"];
  return `${number(value, value < 10 ? 2 : value < 100 ? 1 : 0)} ${unit}`;
}

export const clockText = (of: { max_clock_mhz?: number | null; lowers_clock?: boolean | null }) =>
  number(of.max_clock_mhz) + (of.lowers_clock ? "*" : "");

/** How these runs' square micrometres and highest clocks were obtained. Empty if they have none. */
export function siliconNote(results: Result[]) {
  const all = results.flatMap(({ silicon }) => (silicon ? [silicon] : []));
  if (!all.length) return "";
  const processes = listed(distinct(all.map(({ process }) => process)));
  return [
    `Silicon and the highest clock are from a mapping for speed in ${processes}, before placement and without the memories' access time.`,
    "The firmware's memory counts as its share of an SRAM macro.",
    all.some(({ flash_um2 }) => flash_um2) && "The area of flash is assumed.",
    all.some(({ estimated, scaled }) => estimated && !scaled) &&
      "A set that was not mapped has the sum of its units' areas, and the lowest of their clocks.",
    all.some(({ scaled }) => scaled) &&
      "A unit that was not mapped has an area scaled from its GE, and no clock.",
  ]
    .filter(Boolean)
    .join(" ");
}
