import { List, Paper, SimpleGrid, Skeleton, Space, Stack, Tabs } from "@mantine/core";
import { type ComponentProps, lazy, Suspense, useCallback, useMemo } from "react";

import { ChartCard } from "../../charts/ChartCard";
import type { Ink } from "../../charts/figure";
import { siliconNote } from "../../shared/area/silicon";
import { usePainted } from "../../shared/browser/painted";
import { clockNote, energyNote, whyUnpriced } from "../../shared/energy/notes";
import {
  inLowerCase,
  type MetricId,
  METRICS,
  payloadBytes,
  restsOnAssumption,
  restsOnClock,
  restsOnSilicon,
} from "../../shared/runs/metrics";
import { Empty } from "../../shared/ui/States";
import { distinct } from "../../shared/values/collections";
import { count } from "../../shared/values/format";
import { Controls } from "./Controls";
import { barFigure, fittingBars } from "./figures/bars";
import { heatmapFigure } from "./figures/heatmap";
import { paretoFigure } from "./figures/pareto";
import { describeCrossover, sizeFigure } from "./figures/size";
import { waitsFigure } from "./figures/waits";
import { Finding } from "./Finding";
import type { Analysis } from "./model/analysis";
import { areRivals, crossovers, toCurves } from "./model/crossovers";
import { type Entry, gain, shown } from "./model/entries";
import { leftOut, whyUnshown } from "./model/omissions";
import { CHARTS } from "./model/view";
import type { AnalysisProps } from "./useAnalysis";

const Recommendation = lazy(() => import("./advice/Recommendation"));

const MAX_CROSSOVERS = 8;

export function Charts({ analysis, setView }: AnalysisProps) {
  const { chart } = analysis;
  // The figures are shown first, and the many controls a moment later.
  const painted = usePainted();
  const hasFlash = analysis.all.some(({ run }) => run.spec.memory_system);
  const tabs = Object.entries(CHARTS).filter(([id]) => id !== "waits" || hasFlash || id === chart);
  return (
    <Tabs value={chart} onChange={(id) => setView({ chart: id ?? "" })}>
      <Tabs.List aria-label="Charts">
        {tabs.map(([id, name]) => (
          <Tabs.Tab key={id} value={id}>
            {name}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel value={chart} pt="sm">
        <Stack>
          {chart !== "area" && <Finding analysis={analysis} />}
          {painted ? <Controls analysis={analysis} setView={setView} /> : <Space h={55} />}
          <Panel analysis={analysis} setView={setView} />
        </Stack>
      </Tabs.Panel>
    </Tabs>
  );
}

interface Props {
  analysis: Analysis;
}

function Panel({ analysis, setView }: AnalysisProps) {
  const { chart } = analysis;
  if (!analysis.points.length) {
    if (!analysis.comparison.finished) return <Skeleton height={280} />;
    return (
      <Paper>
        <Empty title="Nothing to chart">
          {analysis.entries.length
            ? "None of these runs has a result."
            : "No run passes the filters."}
        </Empty>
      </Paper>
    );
  }
  const bars = (...metrics: MetricId[]) => (
    <SimpleGrid key={chart} cols={{ base: 1, md: metrics.length }}>
      {metrics.map((metric) => (
        <Bars key={metric} analysis={analysis} metric={metric} />
      ))}
    </SimpleGrid>
  );
  const measured = (...metrics: MetricId[]) =>
    metrics.filter((id) => analysis.points.some(({ values }) => values[id] !== null));
  return {
    overview: bars("cycles", "memory", "energy"),
    cycles: bars("cycles", ...measured("coldCycles", "perByte")),
    memory: bars("memory", ...(analysis.fromFlash ? measured("flash", "ram") : [])),
    energy: bars("energy", "power", "time"),
    heatmap: <Heatmap analysis={analysis} />,
    size: <AgainstSize analysis={analysis} />,
    waits: <AgainstWaitStates analysis={analysis} />,
    pareto: <TradeOffs analysis={analysis} />,
    area: (
      <Suspense fallback={<Skeleton height={360} />}>
        <Recommendation analysis={analysis} setView={setView} />
      </Suspense>
    ),
  }[chart];
}

interface CardProps extends Pick<ComponentProps<typeof ChartCard>, "title" | "draw" | "children"> {
  metrics: MetricId[];
  notes: unknown[];
  /** Why the chart has no place for a row, if so. */
  whyAbsent: (entry: Entry) => string | false;
  /** For a chart that is empty although no row is left out. */
  whenEmpty: string;
}

function Card({ analysis, metrics, notes, whyAbsent, ...card }: Props & CardProps) {
  const { view, comparison, entries } = analysis;
  // While runs are under way, the progress bar says what is missing.
  const omitted = leftOut(comparison.finished ? entries : analysis.points, whyAbsent);
  const everyRowOut =
    entries.every((entry) => entry.baseline === entry || whyAbsent(entry)) && omitted;
  const assumption =
    metrics.some(restsOnAssumption) &&
    energyNote(view.pricing, analysis.fromFlash, analysis.results);
  const clock = metrics.some(restsOnClock) && clockNote(view.pricing, analysis.results);
  const silicon = metrics.some(restsOnSilicon) && siliconNote(analysis.results);
  const estimates =
    metrics.includes("area") &&
    analysis.points.some(({ run }) => run.result.area.estimated) &&
    "Some areas are estimates, which the table marks.";
  return (
    <ChartCard
      {...card}
      subject={comparison.title}
      omitted={omitted}
      whenEmpty={[omitted, !everyRowOut && card.whenEmpty].filter(Boolean).join(" ")}
      method={analysis.method}
      caption={[...notes, assumption, clock, silicon, estimates].filter(Boolean).join(" ")}
      revision={JSON.stringify([comparison.id, { ...view, sort: "", allColumns: false }])}
    />
  );
}

const relativeNote = ({ view, baseline }: Analysis) => view.relative && `100% is ${baseline}.`;

function Bars({ analysis, metric }: Props & { metric: MetricId }) {
  const { entries, view, baseline } = analysis;
  const draw = useCallback(
    (ink: Ink) => barFigure(entries, metric, view, ink),
    [entries, metric, view],
  );
  const unpriced =
    restsOnAssumption(metric) &&
    analysis.results.map((result) => whyUnpriced(result, view.pricing)).find(Boolean);
  const notes = [
    metric === "cycles" && `One call, set-up included. In bold, the speed-up over ${baseline}.`,
    metric === "cycles" &&
      entries.some(({ range }) => range) &&
      "A bar is the median over the seeds, and a whisker their range.",
    metric === "cycles" &&
      entries.some(({ values }) => values.coldCycles) &&
      "With a cache, they are warm.",
    metric === "energy" && "A whisker is the model's worst error.",
    unpriced,
    metric === "perByte" && "Cycles over the bytes of message and associated data.",
    metric === "memory" &&
      "All that the operation links in, and its deepest stack. The caller's buffers are not counted.",
    metric === "flash" && "Code, constants and the first values of variables.",
    metric === "ram" && "Variables, the stack, and the constants if they are copied to RAM.",
    relativeNote(analysis),
  ];
  const fitting = new Set(fittingBars(entries).flat());
  const whyAbsent = (entry: Entry) =>
    fitting.has(entry) ? whyUnshown(entry, metric, view) : `only ${fitting.size} bars fit`;
  return (
    <Card
      {...{ analysis, draw, notes, whyAbsent }}
      whenEmpty="This figure is zero for every run here."
      title={METRICS[metric].name}
      metrics={[metric]}
    />
  );
}

function Heatmap({ analysis }: Props) {
  const { points, baseline } = analysis;
  const { metric } = analysis.view;
  const title = metric === "cycles" ? "Speed-up" : `Gain in ${inLowerCase(metric)}`;
  const draw = useCallback(
    (ink: Ink) => heatmapFigure(points, metric, title, ink),
    [points, metric, title],
  );
  const notes = [`Over ${baseline}; more is better. A blank cell has no run with a ratio.`];
  const whyAbsent = (entry: Entry) =>
    entry.baseline !== entry &&
    (whyUnshown(entry, metric, { relative: true, log: false }) ||
      (!gain(entry, metric) && "a figure of zero has no ratio"));
  return (
    <Card
      {...{ analysis, title, draw, notes, whyAbsent }}
      metrics={[metric]}
      whenEmpty="Only the baseline is in view."
    />
  );
}

function AgainstSize({ analysis }: Props) {
  const { points, view } = analysis;
  const { curves, found } = useMemo(() => {
    const curves = toCurves(points, (point) => shown(point, view.metric, view.relative));
    return { curves, found: crossovers(curves) };
  }, [points, view]);
  const draw = useCallback(
    (ink: Ink) => sizeFigure(curves, found.length > 4 * MAX_CROSSOVERS ? [] : found, view, ink),
    [curves, found, view],
  );
  const covered =
    curves.length - distinct(curves.map(({ samples }) => JSON.stringify(samples))).length;
  const notes = [
    "Markers are measurements; between them, cost rises in steps of a block.",
    covered > 0 && `Hidden under another with the same figures: ${count(covered, "curve")}.`,
    found.length > MAX_CROSSOVERS && `There are ${found.length} crossovers, too many to list.`,
    !found.length &&
      curves.some((a) => curves.some((b) => a !== b && areRivals(a, b))) &&
      "Of the curves drawn, no two for the same job cross.",
    view.relative &&
      `100% is ${analysis.baseline}, for each algorithm and size its own, so these are not the crossovers of the absolute figures.`,
  ];
  const whyAbsent = (entry: Entry) =>
    whyUnshown(entry, view.metric, view) ||
    (entry.run.spec.payload === null && "the operation takes no payload") ||
    (view.log && !payloadBytes(entry.run.result!) && "a log axis has no place for 0 bytes");
  return (
    <Card
      {...{ analysis, draw, notes, whyAbsent }}
      title={`${METRICS[view.metric].name} against payload size`}
      metrics={[view.metric]}
      whenEmpty="This needs at least two payload sizes. Edit the comparison and add a size sweep."
    >
      {found.length > 0 && found.length <= MAX_CROSSOVERS && (
        <List size="sm" mt="xs" aria-label="Crossovers">
          {found.map(describeCrossover).map((text) => (
            <List.Item key={text}>{text}</List.Item>
          ))}
        </List>
      )}
    </Card>
  );
}

function AgainstWaitStates({ analysis }: Props) {
  const { points, view } = analysis;
  const draw = useCallback((ink: Ink) => waitsFigure(points, view, ink), [points, view]);
  const notes = [
    "Markers are measurements. With no wait states, a run takes the cycles of ideal memory.",
    view.relative && `100% is ${analysis.baseline}, from the same memory.`,
  ];
  const whyAbsent = (entry: Entry) =>
    entry.run.spec.memory_system
      ? whyUnshown(entry, view.metric, view)
      : "ideal memory has no flash";
  return (
    <Card
      {...{ analysis, draw, notes, whyAbsent }}
      title={`${METRICS[view.metric].name} against wait states`}
      metrics={[view.metric]}
      whenEmpty="This needs one flash with two numbers of wait states. Edit the comparison, and describe your flash."
    />
  );
}

function TradeOffs({ analysis }: Props) {
  const { points, view } = analysis;
  const draw = useCallback((ink: Ink) => paretoFigure(points, view, ink), [points, view]);
  const notes = [
    "Lower left is better. Outlined points are the Pareto front of one job on one payload.",
    relativeNote(analysis),
  ];
  const whyAbsent = (entry: Entry) =>
    whyUnshown(entry, view.x, view) || whyUnshown(entry, view.y, view);
  return (
    <Card
      {...{ analysis, draw, notes, whyAbsent }}
      title={`${METRICS[view.y].name} against ${inLowerCase(view.x)}`}
      metrics={[view.x, view.y]}
      whenEmpty="No run here has both figures."
    />
  );
}
