import { Alert, Button, Group, NativeSelect, Paper, SimpleGrid, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { ArrowRight } from "lucide-react";
import { type ReactNode, use, useCallback, useMemo } from "react";
import { Link } from "react-router";

import { SourcesContext, useCatalog } from "../../../api/queries";
import type { AreaReport, Catalog } from "../../../api/types";
import { ChartCard } from "../../../charts/ChartCard";
import type { Ink } from "../../../charts/figure";
import { frontFigure } from "../../../shared/advice/frontFigure";
import { formLink } from "../../../shared/advice/link";
import { GAIN_NAMES, type Goal, GOALS } from "../../../shared/advice/types";
import { areaQueryOf } from "../../../shared/area/area";
import { setArea } from "../../../shared/area/setArea";
import { useUrlState } from "../../../shared/browser/useUrlState";
import { DEFAULT_CORE, setKey, setName } from "../../../shared/catalog/names";
import { energyNote } from "../../../shared/energy/notes";
import { setColor } from "../../../shared/ui/colors";
import { Failure, Loading } from "../../../shared/ui/States";
import { useIsNarrow } from "../../../shared/ui/useIsNarrow";
import { distinct, groupBy } from "../../../shared/values/collections";
import { number } from "../../../shared/values/format";
import { NumberField } from "../../../shared/values/NumberField";
import type { Analysis } from "../model/analysis";
import type { Point } from "../model/entries";
import { leftOut } from "../model/omissions";
import { paretoFront } from "../model/pareto";
import type { AnalysisProps } from "../useAnalysis";
import { bestChip, type Chip, MAX_CHIPS, toChips, withPlugins } from "./chips";
import { ChipTable, MixTable } from "./ChipTables";
import { toRequest } from "./request";
import { gapsOf } from "./unmeasured";
import { useMeasureGaps } from "./useMeasureGaps";
import { onGaps, verdict } from "./verdict";
import { jobKey, neededBy, toWorkloads } from "./workloads";

const CHOICE = { platform: "" };

/** Which set to build on one platform, for a mix of the comparison's cases and a budget of gates. */
export default function Recommendation({ analysis, setView }: AnalysisProps) {
  const [{ platform: wanted }, choose] = useUrlState(CHOICE);
  const platforms = useMemo(
    () =>
      groupBy(analysis.points, ({ platform }) => platform).map((points) => ({
        value: points[0].platform,
        label: points[0].platformName,
        core: points[0].run.spec.core,
        points,
      })),
    [analysis.points],
  );
  const platform =
    platforms.find(({ value }) => value === wanted) ??
    platforms.find(({ core }) => core === DEFAULT_CORE) ??
    platforms[0]!;
  const { data: report, error } = useQuery(areaQueryOf(platform.core, use(SourcesContext)));
  const others = analysis.points.length - platform.points.length;
  return (
    <Stack>
      {wanted && wanted !== platform.value && (
        <Alert color="yellow">No run in view is on the link's platform={wanted}.</Alert>
      )}
      {others > 0 && (
        <Group align="flex-end" gap="sm">
          <NativeSelect
            size="xs"
            label="Recommend for"
            data={platforms.map(({ value, label }) => ({ value, label }))}
            value={platform.value}
            onChange={(event) => choose({ platform: event.currentTarget.value })}
          />
          <Text size="sm" c="dimmed" flex="1 1 300px" pb={4}>
            A chip has one core, memory system and compiler, so this leaves out the rows on other
            platforms. Full advice can weigh platforms against each other.
          </Text>
        </Group>
      )}
      <Failure error={error} />
      {report ? (
        <OnPlatform {...{ analysis, setView, report }} points={platform.points} />
      ) : (
        !error && <Loading />
      )}
    </Stack>
  );
}

function OnPlatform(props: AnalysisProps & { points: Point[]; report: AreaReport }) {
  const { analysis, setView, report } = props;
  const sources = use(SourcesContext);
  // Two versions of a user's sources may have one name for different units.
  const points = useMemo(
    () =>
      props.points.filter(
        ({ run: { spec } }) => !spec.binary && (!spec.sources || spec.sources === sources),
      ),
    [props.points, sources],
  );
  const catalog = useCatalog();
  const { all, view, comparison } = analysis;
  const { budget, mix } = view;
  const hasEnergy = points.every(({ values }) => values.energy !== null);
  const goal = hasEnergy ? view.goal : "cycles";
  // The mix lists a weight for each row in the comparison's own order, whatever the filters.
  const rows = useMemo(() => groupBy(all, ({ row }) => row).map(([first]) => first), [all]);
  const workloads = useMemo(() => {
    const weights = new Map(rows.map(({ row }, index) => [row, mix[index]]));
    return toWorkloads(points, (row) => weights.get(row) ?? 1);
  }, [points, mix, rows]);
  const areas = useMemo(() => withPlugins(report, points), [report, points]);
  const { chips, isWhole } = useMemo(
    () => toChips(workloads, goal, areas),
    [workloads, goal, areas],
  );
  const { finished } = comparison;
  const best = finished ? bestChip(chips, goal, budget) : undefined;
  const gaps = useMemo(
    () => (finished ? gapsOf(workloads, analysis, catalog, areas) : []),
    [finished, workloads, analysis, catalog, areas],
  );
  const measure = useMeasureGaps(comparison, gaps);

  const weighed = new Set(workloads.flatMap((workload) => workload.points));
  const unweighed = leftOut(props.points, (point) => {
    if (point.run.spec.binary) return "advice rests only on verified runs";
    if ((point.run.spec.sources ?? sources) !== sources)
      return "it is from another version of a user's sources";
    if (mix[rows.findIndex(({ row }) => row === point.row)] === 0)
      return !weighed.has(point) && "the link's mix has a zero for that style";
    if (!weighed.has(point))
      return "no result in software from the same tools is in view to measure it against";
    return report.current && !setArea(areas, setKey(neededBy(point))) && "its set has no area";
  });

  const weigh = (job: string, weight: number) =>
    setView((now) => {
      const weights = now.mix.split(",");
      return { mix: rows.map((row, i) => (jobKey(row) === job ? weight : weights[i] || 1)).join() };
    });
  const cautions = [
    areasDiffer(points, report, catalog) &&
      "These areas are the server's present ones, and differ from those stored with some runs.",
    goal !== view.goal &&
      `${points.some(({ run }) => run.result.energy.core_pj === null) ? "This core has no energy model" : "Some runs have no energy in this profile"}, so the aim is the fewest cycles.`,
    !isWhole && `The sets have over ${number(MAX_CHIPS)} unions, and not all were tried here.`,
    finished && unweighed,
  ];

  return (
    <>
      {cautions.map(
        (text) =>
          text && (
            <Alert key={text} color="yellow">
              {text}
            </Alert>
          ),
      )}
      <Paper component="section" aria-label="Recommendation" className="card tinted">
        <Group justify="space-between" align="flex-start">
          <section aria-label={finished ? "Finding" : undefined} style={{ flex: "1 1 380px" }}>
            <Text size="lg" fw={550} role="status">
              {finished
                ? verdict({ best, goal, budget, workloads, report, catalog, isOpen: !!gaps.length })
                : "The recommendation follows once every run has finished."}
            </Text>
          </section>
          <Group gap="sm" align="flex-start">
            <NumberField
              size="xs"
              w={130}
              label="Area budget"
              placeholder="No limit"
              optional
              whole
              unit="GE"
              value={Number.isFinite(budget) ? budget : undefined}
              onChange={(value) => setView({ budget: String(value ?? "") })}
            />
            <NativeSelect
              size="xs"
              label="Aim for"
              data={hasEnergy ? GOALS : GOALS.slice(0, 1)}
              value={goal}
              onChange={(event) => setView({ goal: event.currentTarget.value })}
            />
          </Group>
        </Group>
        {gaps.length > 0 && (
          <Offer text={onGaps(gaps, catalog)}>
            <Button size="xs" loading={measure.isPending} onClick={() => measure.mutate()}>
              Measure {distinct(gaps.map(({ set }) => set)).length > 1 ? "them" : "it"}
            </Button>
          </Offer>
        )}
        {workloads.some(({ weight }) => weight > 0) && (
          <Offer text="This weighs only the extensions in the comparison. Full advice tries the whole catalog, takes limits on memory, and gives a report.">
            <Button
              component={Link}
              to={formLink({ ...toRequest(workloads, goal, analysis), sources })}
              size="xs"
              variant="default"
              rightSection={<ArrowRight size={14} />}
            >
              Get full advice
            </Button>
          </Offer>
        )}
      </Paper>
      <Failure error={measure.error} />
      <SimpleGrid cols={{ base: 1, md: hasEnergy ? 2 : 1 }}>
        {GOALS.slice(0, hasEnergy ? 2 : 1).map(({ value: of }) => (
          <AgainstArea key={of} {...{ analysis, chips, best, of }} library={report.library} />
        ))}
      </SimpleGrid>
      <MixTable workloads={workloads} software={chips[0]} best={best} weigh={weigh} />
      <ChipTable chips={chips} best={best} report={report} />
    </>
  );
}

function Offer({ text, children }: { text: string; children: ReactNode }) {
  return (
    <Group justify="space-between" gap="xs" mt="sm">
      <Text size="sm" flex="1 1 380px">
        {text}
      </Text>
      {children}
    </Group>
  );
}

const areasDiffer = (points: Point[], report: AreaReport, catalog: Catalog) =>
  points.some(({ set, run }) => {
    const [{ area, provenance }, now] = [run.result, setArea(report, set)];
    const edited = Object.entries(provenance.plugins ?? {}).some(
      ([name, digest]) => !catalog.plugins?.some((p) => p.name === name && p.digest === digest),
    );
    // An estimate for a plug-in comes from the run itself, unless the server has its own figure.
    const comparable = !area.estimated || (edited && now !== undefined);
    return area.core_ge !== report.core_ge || (comparable && area.added_ge !== now?.ge);
  });

interface ChartProps {
  analysis: Analysis;
  chips: Chip[];
  best?: Chip;
  of: Goal;
  library: string;
}

function AgainstArea({ analysis, chips, best, of, library }: ChartProps) {
  const catalog = useCatalog();
  const narrow = useIsNarrow();
  const { budget, pricing } = analysis.view;
  const draw = useCallback(
    (ink: Ink) => {
      const placed = chips.map((chip) => ({ chip, x: chip.area.ge, y: -chip.gains[of] }));
      const front = new Set(paretoFront(placed).map(({ chip }) => chip));
      const dots = chips.map((chip) => ({
        ...chip.area,
        ...{ name: setName(catalog, chip.set), color: setColor(catalog, chip.set) },
        ...{ gain: chip.gains[of], onFront: front.has(chip), isBest: chip === best },
      }));
      return frontFigure(dots, { of, budget, ink, narrow });
    },
    [catalog, chips, best, of, budget, narrow],
  );
  return (
    <ChartCard
      title={`${GAIN_NAMES[of]} against area`}
      subject={analysis.comparison.title}
      draw={draw}
      whenEmpty="This needs a run with an ISE set that helps, beside its software baseline."
      caption={`For the whole mix. An open circle has an estimated area. ${of === "energy" ? energyNote(pricing, analysis.fromFlash, analysis.results) : ""}`}
      method={`${analysis.method} Areas from Yosys in ${library}.`}
      revision={analysis.comparison.id}
    />
  );
}
