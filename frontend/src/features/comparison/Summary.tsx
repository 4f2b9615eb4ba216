import { Alert, Button, Group, Paper, Progress, Text } from "@mantine/core";
import { ArrowUpDown, CircleAlert, TriangleAlert } from "lucide-react";
import { useLocation } from "react-router";

import { submitMatrix, useCatalog, useOpenComparison } from "../../api/queries";
import { isFinished } from "../../api/types";
import { CalibrateOffer } from "../../shared/area/CalibrateOffer";
import { setName } from "../../shared/catalog/names";
import { lacksCounts, processCautions, whyUnpriced } from "../../shared/energy/notes";
import { WorkerNotice } from "../../shared/runs/WorkerNotice";
import { count, number } from "../../shared/values/format";
import { aboutRankings } from "./findings/rankings";
import { aboutLostRuns, warnings } from "./findings/warnings";
import type { Analysis } from "./model/analysis";
import type { Actions } from "./useLiveComparison";

/** Progress while runs are under way, and whatever casts doubt on the figures. */
export function Summary({ analysis, actions }: { analysis: Analysis; actions: Actions }) {
  const catalog = useCatalog();
  const { comparison, points, results, all, linkProblems, view } = analysis;
  const { runs, matrix } = comparison;
  const again = useOpenComparison(submitMatrix, useLocation().search);
  const done = runs.filter(isFinished).length;
  const lost = aboutLostRuns(all);
  const unitName = (id: string) => setName(catalog, id.replaceAll("+", "_"));
  const outdated = results.find((result) => lacksCounts(result, view.pricing));
  const doubts = [
    ...linkProblems,
    ...warnings(points, unitName),
    ...processCautions(results, view.pricing, unitName),
    ...(outdated ? [whyUnpriced(outdated, view.pricing)!] : []),
  ];
  const rankings = aboutRankings(points, view.pricing, catalog);
  return (
    <>
      {!comparison.finished && (
        <>
          <WorkerNotice />
          <Paper>
            <Group wrap="nowrap">
              <Text size="sm" fw={550} role="status" style={{ whiteSpace: "nowrap" }}>
                {number(done)} of {count(runs.length, "run")} finished
              </Text>
              <Progress flex={1} value={(100 * done) / runs.length} aria-label="Progress" />
              <Button variant="default" size="xs" onClick={() => actions.cancel()}>
                Cancel all
              </Button>
            </Group>
          </Paper>
        </>
      )}
      {lost && (
        <Alert
          color={runs.some(({ error }) => error) ? "red" : "gray"}
          icon={<CircleAlert size={18} />}
        >
          <Group justify="space-between">
            <Text size="sm" flex="1 1 300px">
              {lost}
            </Text>
            <Button variant="default" size="xs" onClick={() => actions.retry()}>
              Retry all
            </Button>
          </Group>
        </Alert>
      )}
      {doubts.length > 0 && (
        <Alert color="yellow" icon={<TriangleAlert size={18} />}>
          {doubts.map((doubt) => (
            <div key={doubt}>{doubt}</div>
          ))}
          {matrix && <CalibrateOffer runs={runs} onCalibrated={() => again.mutateAsync(matrix)} />}
        </Alert>
      )}
      {rankings && (
        <Alert color="gray" role="note" icon={<ArrowUpDown size={18} />}>
          {rankings}
        </Alert>
      )}
    </>
  );
}
