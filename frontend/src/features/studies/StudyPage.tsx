import { Button, NativeSelect, Paper, Text } from "@mantine/core";
import { ChartBarBig, Play } from "lucide-react";
import { useCallback } from "react";
import { Link, useParams } from "react-router";

import { useCatalog } from "../../api/queries";
import { ChartCard } from "../../charts/ChartCard";
import type { Ink } from "../../charts/figure";
import { distinct } from "../../shared/values/collections";
import { CopyLinkButton } from "../../shared/ui/Copy";
import { energyNote } from "../../shared/energy/notes";
import { profilePricing } from "../../shared/energy/prices";
import { count, dateTime, times } from "../../shared/values/format";
import { Note, Page, Section } from "../../shared/ui/Layout";
import { coreName } from "../../shared/catalog/names";
import { Failure } from "../../shared/ui/States";
import { oneOf, useUrlState } from "../../shared/browser/useUrlState";
import { useIsNarrow } from "../../shared/ui/useIsNarrow";
import { Claims } from "./Claims";
import { studyFigure } from "./figure";
import { StudyCharts } from "./StudyCharts";
import { StudyProgress } from "./StudyProgress";
import { StudyTable } from "./StudyTable";
import { useStudy } from "./useStudy";

const DEFAULTS = { c: "", metric: "", style: "" };

export default function StudyPage() {
  const id = useParams().id!;
  const catalog = useCatalog();
  const [state, update] = useUrlState(DEFAULTS);
  const { report, measure, retry, cancel } = useStudy(id, state.c, (c) => update({ c }));
  const { study, rows, means, claims } = report;
  const [main = "cycles", ...others] = Object.keys(report.metrics);
  const metric = oneOf(state.metric, [main, ...others]);
  const [usual = "compact", ...styles] = study.implementations ?? [];
  const compared = rows.some((row) => metric in row.published);
  const isOfPaper = study.of_paper !== false;
  const narrow = useIsNarrow();
  const draw = useCallback(
    (ink: Ink) => studyFigure(report, metric, catalog, ink, narrow),
    [report, metric, catalog, narrow],
  );
  const started = report.comparison_id !== null;
  const source = `Published figures: ${study.citation}, ${study.table}.`;

  const cores = distinct(rows.map(({ spec }) => coreName(catalog, spec.core)));
  const better = metric === "speedup" ? "greater" : "lower";
  return (
    <Page
      title={study.title}
      subtitle={`${study.table} of ${study.citation}${report.measured_at ? `. Measured here on ${dateTime(report.measured_at)}.` : ""}`}
      actions={
        started ? (
          <>
            <Button
              component={Link}
              to={`/c/${report.comparison_id}`}
              variant="default"
              leftSection={<ChartBarBig size={15} />}
            >
              Open as a comparison
            </Button>
            {report.finished && (
              <Button
                variant="default"
                loading={measure.isPending}
                onClick={() => measure.mutate()}
                title="Runs whose firmware, RTL and tools are unchanged are reused."
              >
                Measure again
              </Button>
            )}
            <CopyLinkButton />
          </>
        ) : (
          rows.length > 0 && (
            <Button
              leftSection={<Play size={15} />}
              loading={measure.isPending}
              onClick={() => measure.mutate()}
            >
              Measure these rows
            </Button>
          )
        )
      }
    >
      <Failure error={measure.error ?? retry.error ?? cancel.error} />
      <StudyProgress
        report={report}
        onCancel={() => cancel.mutate()}
        onRetry={() => retry.mutate()}
      />
      <Paper className="card tinted" component="section" aria-label="Finding">
        {report.finished && !study.rows_of && means.length > 0 && (
          <Text fw={550} mb={6}>
            {report.metrics[main]}, published over ours, as a geometric mean:{" "}
            {means
              .map(
                (mean) =>
                  `${times(mean.cycles)} for ${mean.implementation} ${mean.accelerated ? "with extensions" : "software"} (${count(mean.rows, "row")})`,
              )
              .join(", ")}
            .
          </Text>
        )}
        {narrow ? (
          <details>
            <Text component="summary" size="sm" fw={700}>
              {isOfPaper ? "Why ours differ from the published figures" : "Why they differ"}
            </Text>
            <Text size="sm">{study.why}</Text>
          </details>
        ) : (
          <Text size="sm">
            <b>Why they differ.</b> {study.why}
          </Text>
        )}
      </Paper>
      {claims.length > 0 && (
        <Claims
          claims={claims}
          note={
            rows.length
              ? `${source} Unless its name says otherwise, a gain is the mean over the rows below, each against its own software. ${study.claims?.some(({ of }) => of === "energy") ? energyNote(profilePricing(catalog)) : ""}`
              : source
          }
        />
      )}
      {started && report.finished && (
        <StudyCharts
          report={report}
          style={oneOf(state.style, [usual, ...styles])}
          onStyle={(style) => update({ style })}
        />
      )}
      {rows.length > 0 && (
        <Section
          title={report.metrics[metric] ?? metric}
          subtitle={
            !started
              ? "Nothing is measured yet."
              : `Ours are on ${cores.join(" and ")}. ${compared ? `With a ratio above 1, ours is ${better} than the published figure.` : isOfPaper ? "The paper gives no numbers for this." : ""}`
          }
          actions={
            others.length > 0 && (
              <NativeSelect
                size="xs"
                aria-label="Figure"
                data={Object.entries(report.metrics).map(([value, label]) => ({ value, label }))}
                value={metric}
                onChange={(event) => update({ metric: event.currentTarget.value })}
              />
            )
          }
        >
          <StudyTable report={report} metric={metric} />
          {study.rows?.some(({ seeds = [] }) => seeds.length > 1) && (
            <Note>
              Where a row has several seeds, ours is the mean of their runs, and links to the first.
            </Note>
          )}
          {compared && <Note>{source} They are not measurements of ISEbench.</Note>}
        </Section>
      )}
      {started && report.finished && compared && (
        <ChartCard
          title="Against the published figures"
          subject={study.title}
          draw={draw}
          whenEmpty="None of these runs has a result."
          caption={`${report.metrics[metric]}. The dashed line is the published figure. To its right, ours is ${better}.`}
          method={`${source} Ours are verified runs of ISEbench on RTL.`}
          revision={metric}
        />
      )}
    </Page>
  );
}
