import { Alert, Button, Grid } from "@mantine/core";
import { useSuspenseQuery } from "@tanstack/react-query";
import { Pencil } from "lucide-react";
import { memo } from "react";
import { Link, useParams } from "react-router";

import { formLink } from "../../../shared/advice/link";
import { adviceQuery } from "../../../shared/advice/queries";
import type { Advice } from "../../../shared/advice/types";
import { SourcesLink, WithSources } from "../../../shared/catalog/WithSources";
import { CopyLinkButton } from "../../../shared/ui/Copy";
import { Page } from "../../../shared/ui/Layout";
import { count, dateTime } from "../../../shared/values/format";
import "../advice.css";
import { tidy } from "../request";
import { Commands, ExportMenu } from "./Exports";
import { Front } from "./Front";
import { Progress } from "./Progress";
import { Question } from "./Question";
import { Runs } from "./Runs";
import { Budgets, Candidates, Contributions, Remaining } from "./Tables";
import { useWhatIf } from "./useWhatIf";
import { Verdict } from "./Verdict";
import { WhatIfPanel } from "./WhatIfPanel";

export default function AdvicePage() {
  const { data: advice } = useSuspenseQuery(adviceQuery(useParams().id!));
  return (
    <WithSources id={advice.request.sources}>
      <Report advice={advice} />
    </WithSources>
  );
}

function Report({ advice }: { advice: Advice }) {
  const whatIf = useWhatIf(advice);
  const { title, request, sentence } = advice;
  return (
    <Page
      title={title}
      subtitle={`Advice for ${count(request.workload.length, "item")}, asked ${dateTime(advice.created_at)}`}
      actions={
        <>
          <Button
            component={Link}
            to={formLink(tidy(whatIf.request))}
            variant="default"
            leftSection={<Pencil size={15} />}
          >
            Edit
          </Button>
          {advice.status === "succeeded" && <ExportMenu advice={advice} />}
          <CopyLinkButton />
        </>
      }
    >
      {advice.notices.map((notice) => (
        <Alert key={notice} color="yellow">
          {notice}
        </Alert>
      ))}
      {request.sources && (
        <Alert color="indigo" role="note">
          This advice also considers a user's sources, which are no part of ISEbench:{" "}
          <SourcesLink id={request.sources} />. An algorithm of theirs is checked only against their
          own oracle.
        </Alert>
      )}
      <Progress advice={advice} />
      {sentence && <Verdict advice={advice} whatIf={whatIf} />}
      {(sentence || whatIf.isInUse) && (
        <Grid>
          <Grid.Col span={{ base: 12, md: 8 }}>
            <Front advice={advice} />
          </Grid.Col>
          <Grid.Col span={{ base: 12, md: 4 }}>
            <WhatIfPanel advice={advice} whatIf={whatIf} />
          </Grid.Col>
        </Grid>
      )}
      {sentence && <Details advice={advice} onChange={whatIf.change} />}
      <Commands advice={advice} />
    </Page>
  );
}

interface DetailsProps {
  advice: Advice;
  onChange: (changes: { budget_ge: number }) => void;
}

/** It is not rendered again for each key that is typed. */
const Details = memo(function Details({ advice, onChange }: DetailsProps) {
  return (
    <>
      <Contributions advice={advice} />
      <Remaining advice={advice} />
      <Budgets advice={advice} onChoose={(budget_ge) => onChange({ budget_ge })} />
      <Candidates advice={advice} />
      <Question advice={advice} />
      <Runs advice={advice} />
    </>
  );
});
