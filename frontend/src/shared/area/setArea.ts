import type { AreaReport, Catalog, Run } from "../../api/types";
import { setKey, setMembers } from "../catalog/names";

export interface SetArea {
  ge: number;
  /** A sum over the set's units, since the set has not been synthesized. */
  estimated: boolean;
  lengthensPath: boolean;
}

/** The extensions that a unit serves: several for a shared one. */
export const unitMembers = (unit: string) => unit.split("+");

/** Why the set cannot be on one chip, if so. */
export function conflictIn({ conflicts = {} }: AreaReport, set: string) {
  const members = setMembers(set);
  const holds = (pair: string) => unitMembers(pair).every((id) => members.includes(id));
  return Object.entries(conflicts).find(([pair]) => holds(pair))?.[1];
}

/** The hardware for a set, as the server chooses it: of units that overlap, the one that serves most. */
export function unitsOf({ units = {} }: Partial<AreaReport>, set: string) {
  const left = new Set(setMembers(set));
  const shared = Object.keys(units).filter((unit) => unit.includes("+"));
  const chosen = [];
  for (const unit of shared.toSorted((a, b) => unitMembers(b).length - unitMembers(a).length)) {
    if (!unitMembers(unit).every((id) => left.has(id))) continue;
    for (const id of unitMembers(unit)) left.delete(id);
    chosen.push(unit);
  }
  return [...chosen, ...left];
}

/** What these units need of the core beyond the plain port. A chip pays for each part once. */
function widePort({ units, read_port_ge, pair_port_ge }: AreaReport, ids: string[]) {
  const needs = (part: "reads_third" | "writes_pair") => ids.some((id) => units[id]?.[part]);
  return (
    (needs("reads_third") ? (read_port_ge ?? 0) : 0) +
    (needs("writes_pair") ? (pair_port_ge ?? 0) : 0)
  );
}

/** Undefined if a unit has no figure, if no chip can have the set, or if the figures are for other RTL. */
export function setArea(report: AreaReport, set: string): SetArea | undefined {
  if (!report.current || conflictIn(report, set)) return undefined;
  const listed = (key: string) => report.sets.find(({ extensions }) => setKey(extensions) === key);
  const exact = listed(set);
  if (exact) {
    return { ge: exact.added_ge, estimated: false, lengthensPath: !!exact.lengthens_critical_path };
  }
  const units = unitsOf(report, set);
  const port = units.length > 0 ? report.port_ge : undefined;
  const area = {
    ge: (port ?? 0) + widePort(report, units),
    estimated: units.length > 0,
    lengthensPath: false,
  };
  for (const unit of units) {
    const onCore = listed(setKey(unitMembers(unit)));
    // A unit's area in the core includes the port, which a set has only once.
    const inCore = port == null && onCore;
    const ge = inCore ? inCore.added_ge - widePort(report, [unit]) : report.units[unit]?.ge;
    if (ge === undefined) return undefined;
    area.ge += ge;
    area.lengthensPath ||= !!onCore?.lengthens_critical_path;
  }
  return area;
}

/** Whether the report is for the RTL that the run had: the same core, and no plug-in edited since. */
export const describes = (report: AreaReport, { spec, result }: Run, { plugins }: Catalog) =>
  report.current &&
  report.core === spec.core &&
  report.core_ge === result?.area.core_ge &&
  Object.entries(result.provenance.plugins ?? {}).every(([name, digest]) =>
    plugins?.some((plugin) => plugin.name === name && plugin.digest === digest),
  );

export function withExactArea(run: Run, report: AreaReport, catalog: Catalog): Run {
  const { spec, result } = run;
  if (!result?.area.estimated || !describes(report, run, catalog)) return run;
  const now = setArea(report, setKey(spec.extensions));
  if (!now || now.estimated) return run;
  return {
    ...run,
    result: { ...result, area: { ...result.area, added_ge: now.ge, estimated: false } },
  };
}
