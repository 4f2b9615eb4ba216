import { Button } from "@mantine/core";
import { Pencil } from "lucide-react";
import { memo } from "react";
import { Link, useParams } from "react-router";

import { sourcesIn, SourcesNotice, WithSources } from "../../shared/catalog/WithSources";
import { CopyLinkButton } from "../../shared/ui/Copy";
import { count, dateTime } from "../../shared/values/format";
import { Page } from "../../shared/ui/Layout";
import { SkippedCells } from "../../shared/runs/SkippedCells";
import { Failure } from "../../shared/ui/States";
import { fromMatrix, hasSeedRange, toUrl } from "../builder/form";
import { Charts } from "./Charts";
import { ExportMenu } from "./exports/ExportMenu";
import { GainSplit } from "./GainSplit";
import { ResultsTable } from "./ResultsTable";
import { Summary } from "./Summary";
import { type AnalysisProps, useAnalysis } from "./useAnalysis";
import { type Actions, useLiveComparison } from "./useLiveComparison";

type Props = AnalysisProps & { actions: Actions; error: Error | null };

export default function ComparisonPage() {
  const live = useLiveComparison(useParams().id!);
  return (
    <WithSources id={live.comparison.matrix?.sources ?? sourcesIn(live.comparison.runs).at(-1)}>
      <Analysed {...live} />
    </WithSources>
  );
}

function Analysed({ comparison, actions, error }: ReturnType<typeof useLiveComparison>) {
  const { analysis, setView } = useAnalysis(comparison);
  return <View {...{ analysis, setView, actions, error }} />;
}

/** It is not rendered again for an answer of the server that changes nothing. */
const View = memo(function View({ analysis, setView, actions, error }: Props) {
  const { comparison } = analysis;
  const { title, runs, matrix } = comparison;
  return (
    <Page
      title={title}
      subtitle={`${count(runs.length, "run")}, submitted ${dateTime(comparison.created_at)}`}
      actions={
        <>
          {matrix && hasSeedRange(matrix) && (
            <Button
              component={Link}
              to={{ pathname: "/new", ...toUrl(fromMatrix(matrix)) }}
              variant="default"
              leftSection={<Pencil size={15} />}
            >
              Edit
            </Button>
          )}
          <ExportMenu analysis={analysis} />
          <CopyLinkButton />
        </>
      }
    >
      <Failure error={error} />
      <SourcesNotice runs={runs} />
      <Summary analysis={analysis} actions={actions} />
      <Charts analysis={analysis} setView={setView} />
      <GainSplit analysis={analysis} setView={setView} />
      <ResultsTable analysis={analysis} setView={setView} actions={actions} />
      <SkippedCells cells={comparison.skipped} />
    </Page>
  );
});
