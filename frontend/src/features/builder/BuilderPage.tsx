import { Alert, Grid, Stack } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useLocation } from "react-router";

import { planMatrix, useCatalog } from "../../api/queries";
import { loadPlotly } from "../../charts/plotly";
import { SourcesLink, WithSources } from "../../shared/catalog/WithSources";
import { Page } from "../../shared/ui/Layout";
import { AdvancedSettings } from "./AdvancedSettings";
import { AlgorithmPicker } from "./AlgorithmPicker";
import { chosenOperations } from "./chosen";
import { refusedIn, toMatrix } from "./form";
import { InputPicker } from "./inputs/InputPicker";
import { PlanSummary, whatIsMissing } from "./PlanSummary";
import { PlatformPicker } from "./PlatformPicker";
import { SetPicker } from "./SetPicker";
import { Unfinished } from "./unfinished";
import { useForm } from "./useForm";

/** Going anywhere, even by a link to the blank form, starts the builder from that address. */
export default function BuilderPage() {
  const { key, hash, search } = useLocation();
  useEffect(() => void loadPlotly(), []);
  return (
    <WithSources id={new URLSearchParams(search).get("sources")}>
      <Builder key={key + hash} />
    </WithSources>
  );
}

function Builder() {
  const catalog = useCatalog();
  const [form, change] = useForm();
  const [refused] = useState(() => refusedIn(location.search));
  const [unfinished, setUnfinished] = useState<string[]>([]);

  const [settled] = useDebouncedValue(form, 60);
  const body = toMatrix({ ...settled, title: "" }, chosenOperations(catalog, settled));
  const { data: plan, error } = useQuery({
    queryKey: ["plan", body],
    queryFn: () => planMatrix(body),
    enabled: !whatIsMissing(catalog, settled),
    placeholderData: keepPreviousData,
  });
  return (
    <Page
      title="Build a comparison"
      subtitle="Every combination is measured beside its software baseline."
    >
      {refused.length > 0 && <Alert color="yellow">{refused.join(" ")}</Alert>}
      {form.sources && (
        <Alert role="note">
          The choices include the plug-in of <SourcesLink id={form.sources} /> from the playground.
        </Alert>
      )}
      <Grid>
        <Grid.Col span={{ base: 12, md: 8 }}>
          <Unfinished value={setUnfinished}>
            <Stack>
              <AlgorithmPicker form={form} change={change} />
              <InputPicker {...{ form, change, plan, error }} />
              <SetPicker form={form} change={change} />
              <PlatformPicker form={form} change={change} />
              <AdvancedSettings form={form} change={change} />
            </Stack>
          </Unfinished>
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 4 }}>
          <PlanSummary {...{ form, change, plan, error, unfinished }} />
        </Grid.Col>
      </Grid>
    </Page>
  );
}
