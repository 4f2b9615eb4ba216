import type { AreaReport } from "../api/types";
import { setKey, setMembers } from "./names";

export interface SetArea {
  ge: number;
  /** The sum of the units' added areas, since the set has not been synthesized. */
  estimated: boolean;
  lengthensPath: boolean;
}

/** Undefined if a unit has no figure, or if the figures are for other RTL. */
export function setArea(report: AreaReport, set: string): SetArea | undefined {
  const listed = (key: string) => report.sets.find(({ extensions }) => setKey(extensions) === key);
  if (!report.current) return undefined;
  const exact = listed(set);
  const parts = exact ? [exact] : setMembers(set).map(listed);
  if (!parts.every((part) => part !== undefined)) return undefined;
  return {
    ge: parts.reduce((sum, part) => sum + part.added_ge, 0),
    estimated: !exact,
    lengthensPath: parts.some((part) => part.lengthens_critical_path),
  };
}
