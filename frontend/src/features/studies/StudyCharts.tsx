import { Group, SegmentedControl, Text } from "@mantine/core";
import { useCallback } from "react";

import { useCatalog } from "../../api/queries";
import type { StudyReport } from "../../api/types";
import { ChartCard } from "../../charts/ChartCard";
import type { Ink } from "../../charts/figure";
import { distinct } from "../../shared/values/collections";
import { energyNote } from "../../shared/energy/notes";
import { profilePricing } from "../../shared/energy/prices";
import { coreName } from "../../shared/catalog/names";
import { useIsNarrow } from "../../shared/ui/useIsNarrow";
import { chartFigure, type StudyChart } from "./charts";

interface Props {
  report: StudyReport;
  style: string;
}

/** Our own form of the paper's plots. */
export function StudyCharts({
  report,
  style,
  onStyle,
}: Props & { onStyle: (style: string) => void }) {
  const { charts = [], implementations: styles = [] } = report.study;
  return (
    <>
      {charts.length > 0 && styles.length > 1 && (
        <Group gap="xs">
          <Text size="sm">Charts of the style</Text>
          <SegmentedControl
            size="xs"
            aria-label="Style"
            data={styles}
            value={style}
            onChange={onStyle}
          />
        </Group>
      )}
      {charts.map((chart) => (
        <OneChart key={chart.title} {...{ report, style, chart }} />
      ))}
    </>
  );
}

function OneChart({ report, style, chart }: Props & { chart: StudyChart }) {
  const catalog = useCatalog();
  const narrow = useIsNarrow();
  const draw = useCallback(
    (ink: Ink) => chartFigure(report, chart, style, catalog, ink, narrow),
    [report, chart, style, catalog, narrow],
  );
  const cores = distinct(report.rows.map(({ spec }) => coreName(catalog, spec.core))).join(" and ");
  const priced = chart.y.some((id) => id.endsWith("_nj"));
  const assumption = priced ? energyNote(profilePricing(catalog)) : "";
  return (
    <ChartCard
      title={chart.title}
      subject={report.study.title}
      draw={draw}
      whenEmpty="None of these runs has the figures."
      caption={`Our figures, on ${cores}, in the ${style} style unless a row says otherwise. ${assumption}`}
      method="Verified runs of ISEbench on RTL."
      revision={style}
    />
  );
}
