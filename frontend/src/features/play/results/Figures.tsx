import { Anchor, Paper, Text } from "@mantine/core";
import type { ReactNode } from "react";

import { useCatalog } from "../../../api/queries";
import type { Result } from "../../../api/types";
import { SynthesisOffer } from "../../../shared/area/area";
import { setKey } from "../../../shared/catalog/names";
import { Swatched } from "../../../shared/catalog/SetLabel";
import { WithSources } from "../../../shared/catalog/WithSources";
import { type MetricId, METRICS } from "../../../shared/runs/metrics";
import { RunStatus } from "../../../shared/runs/RunStatus";
import { leaks, NOT_PROOF, OBSERVABLES } from "../../../shared/runs/timing";
import { setColor } from "../../../shared/ui/colors";
import { column, DataTable } from "../../../shared/ui/DataTable";
import { Note } from "../../../shared/ui/Layout";
import { count, listed, MISSING, number, percent, times } from "../../../shared/values/format";
import { PRICING_DEFAULTS, pricingOf } from "../../../shared/energy/prices";
import { cautions } from "../../run/cautions";
import type { Trial, TrialRow } from "../queries";
import { useExactArea } from "./useExactArea";

interface Props {
  trial: Trial;
  /** The cycles of the first row in the version that was checked before, on the same work. */
  before?: number;
  /** This page started the trial, so it may ask for the exact area too. */
  isOurs: boolean;
  shown: number;
  onShow: (row: number) => void;
}

const metric = (id: MetricId, result: Result) =>
  number(METRICS[id].read(result, pricingOf(result.energy, PRICING_DEFAULTS)));

/** What differed between secrets. Undefined if the operation has none. */
const leaksOf = ({ timing_check }: Result) =>
  timing_check ? leaks([timing_check]).map((id) => OBSERVABLES[id].toLowerCase()) : undefined;

function verdict(result: Result) {
  const found = leaksOf(result);
  if (!found) return "No secret";
  return found.length ? "Leaks" : "No leak seen";
}

export function rowName({ rows }: Trial, row: TrialRow) {
  const hasOneStyle = rows.every(
    ({ spec }) => spec.implementation === rows[0]!.spec.implementation,
  );
  return hasOneStyle ? row.name : `${row.name} (${row.spec.implementation})`;
}

function Card({ label, value, children }: { label: string; value: string; children: ReactNode }) {
  return (
    <Paper role="group" aria-label={label} p="xs">
      <Text size="xs" fw={600} c="dimmed">
        {label}
      </Text>
      <Text fz={22} fw={650} lh={1.3} className="value">
        {value}
      </Text>
      <Text component="div" size="xs" c="dimmed">
        {children}
      </Text>
    </Paper>
  );
}

function sinceBefore(cycles: number, before?: number) {
  if (before === undefined) return "";
  if (cycles === before) return "As many as in the version before.";
  const change = `${number(Math.abs(cycles - before))} ${cycles < before ? "fewer" : "more"}`;
  return `${change} than in the version before.`;
}

/** The figures of the user's first run, and then every run side by side. */
export function Figures({ trial, before, isOurs, shown, onShow }: Props) {
  const catalog = useCatalog();
  const { areaOf, report, error } = useExactArea(trial, isOurs);
  const { rows, check } = trial;
  const first = rows[0]!;
  const baseline = trial.baseline === null ? undefined : rows[trial.baseline];
  const [result, area] = [first.run?.result, areaOf(first)];

  const inSentence = (row: TrialRow) =>
    `${row.role === "yours" ? "your" : "the built-in"} ${row.spec.implementation} software`;

  function areaDetail() {
    if (area?.added_ge == null) {
      const isChecking = check?.status === "queued" || check?.status === "running";
      return isChecking ? "It follows the checks." : "Not measured.";
    }
    if (!first.spec.extensions.length) return "Software needs no unit.";
    if (area.core_ge === null) return "The units alone. This core is not synthesized.";
    const share = `${percent(area.added_ge / area.core_ge, 1)} of the core`;
    if (!area.estimated) return `${share}, synthesized with it.`;
    if (!report?.current) return `${share}, estimated.`;
    return (
      <WithSources id={trial.sources}>
        {share}, estimated.
        <SynthesisOffer report={report} set={setKey(first.spec.extensions)} />
        {error?.message}
      </WithSources>
    );
  }

  const figure = (read: (result: Result) => ReactNode) => (row: TrialRow) =>
    row.run?.result ? read(row.run.result) : MISSING;
  const name = (row: TrialRow) => {
    const label = (
      <Swatched color={setColor(catalog, setKey(row.spec.extensions))} name={rowName(trial, row)} />
    );
    const index = rows.indexOf(row);
    return (
      <>
        {row.run?.result ? (
          <Anchor
            component="button"
            inherit
            ta="left"
            aria-pressed={index === shown}
            onClick={() => onShow(index)}
          >
            {label}
          </Anchor>
        ) : (
          label
        )}{" "}
        {row.role === "yours" && <span className="yours">yours</span>}
      </>
    );
  };
  const cycles = ({ run }: TrialRow) => {
    if (!run) return "Not run";
    return run.result ? number(run.result.cycles) : <RunStatus run={run} />;
  };
  const ge = (row: TrialRow) => {
    const { added_ge, estimated } = areaOf(row) ?? {};
    return `${estimated && added_ge != null ? "≈ " : ""}${number(added_ge)}`;
  };
  const columns = [
    column("Code", name),
    column("Cycles", cycles, "number"),
    column("Speed-up", ({ speedup }: TrialRow) => times(speedup), "number"),
    column(
      "Memory (bytes)",
      figure((each) => metric("memory", each)),
      "number",
    ),
    column("Area (GE)", ge, "number"),
    column("Timing", figure(verdict)),
  ];
  const lost = rows.filter(({ role, run }) => role !== "yours" && run?.error);
  const found = result && leaksOf(result);
  return (
    <>
      {result && (
        <div className="play-cards">
          <Card label="Cycles" value={number(result.cycles)}>
            {first.speedup && baseline && baseline !== first
              ? `${times(first.speedup)} the speed of ${inSentence(baseline)}. `
              : ""}
            {result.cold_cycles != null && `With warm caches; ${number(result.cold_cycles)} cold. `}
            {sinceBefore(result.cycles, before)}
          </Card>
          <Card label="Memory (bytes)" value={metric("memory", result)}>
            Code {metric("code", result)}, static data {metric("static", result)}, stack{" "}
            {metric("stack", result)}.
          </Card>
          <Card label="Added area (GE)" value={number(area?.added_ge)}>
            {areaDetail()}
          </Card>
          <Card label="Timing check" value={verdict(result)}>
            {!found && "This operation has no secret input."}
            {found &&
              (found.length
                ? `Its ${listed(found)} depend on a secret.`
                : `Cycles, instructions and addresses were the same in ${count(result.timing_check!.runs, "run")} with other secrets.`)}
          </Card>
        </div>
      )}
      <Paper p="xs" className="card dense">
        <DataTable label="Beside software and rivals" columns={columns} rows={rows} />
        <Note>
          {result &&
            (result.provenance.user_oracle ? (
              <b>Your runs are verified only against your own oracle. </b>
            ) : (
              `Verified against ${result.provenance.verified_against}. `
            ))}
          {baseline && `Speed-ups are over ${inSentence(baseline)}. `}
          {rows.some((row) => areaOf(row)?.estimated) &&
            "≈ marks an estimate from the units alone. "}
          {result && `${cautions(catalog, first.spec, result).join(" ")} `}
          {found && `${NOT_PROOF} `}
          {lost.map((row) => `${rowName(trial, row)} failed: ${row.run!.error} `)}
          {trial.notices?.join(" ")}
        </Note>
      </Paper>
    </>
  );
}
