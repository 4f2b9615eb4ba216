import { LOWERED, siliconNote } from "../../../shared/area/silicon";
import { batteryNote, clockNote, energyNote } from "../../../shared/energy/notes";
import { restsOnSilicon } from "../../../shared/runs/metrics";
import { statusName } from "../../../shared/runs/RunStatus";
import { NOT_PROOF } from "../../../shared/runs/timing";
import { count, number } from "../../../shared/values/format";
import type { Analysis } from "../model/analysis";
import { type Field, fields, label, sortEntries } from "../model/columns";
import { isPoint } from "../model/entries";
import { SPLIT_NOTE } from "../model/gains";
import { unpaired } from "../model/omissions";

/** The table as text, for an export. */
export interface Sheet {
  title: string;
  columns: { heading: string; numeric: boolean }[];
  rows: string[][];
  /** How the figures were obtained. */
  note: string;
  link: string;
}

/** What stands under the table, on the page and in an export. */
export function tableNote(
  { all, entries, points, results, view, baseline, method, fromFlash }: Analysis,
  shown: Field[],
) {
  return [
    entries.length < all.length &&
      `The filters leave ${number(entries.length)} of ${count(all.length, "row")}.`,
    `Speed-up and energy gain are over ${baseline}.`,
    shown.some(({ id }) => id === "fromSoftware") && SPLIT_NOTE,
    unpaired(points),
    shown.some(({ id }) => id === "energy") && energyNote(view.pricing, fromFlash, results),
    view.allColumns && clockNote(view.pricing, results),
    shown.some(({ id }) => id === "battery") && batteryNote(view.pricing),
    shown.some(({ id }) => restsOnSilicon(id)) && siliconNote(results),
    shown.some(({ id }) => id === "clock") &&
      results.some(({ silicon }) => silicon?.lowers_clock) &&
      LOWERED,
    method,
    shown.some(({ id }) => id === "timing") && NOT_PROOF,
  ]
    .filter(Boolean)
    .join(" ");
}

export function toSheet(analysis: Analysis, link: string): Sheet {
  const { comparison, entries, view } = analysis;
  const shown = fields(entries, view);
  if (!entries.every(isPoint))
    shown.splice(
      2,
      0,
      label("status", "Status", ({ run }) => statusName(run)),
    );
  return {
    title: comparison.title,
    columns: shown,
    rows: sortEntries(entries, shown, view.sort).map((entry) =>
      shown.map(({ text }) => text(entry)),
    ),
    note: tableNote(analysis, shown),
    link,
  };
}
