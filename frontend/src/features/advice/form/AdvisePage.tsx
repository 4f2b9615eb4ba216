import { Alert, Button, Group, Stack, Text, TextInput } from "@mantine/core";
import { useSuspenseQuery } from "@tanstack/react-query";
import { ArrowRight, Undo2 } from "lucide-react";
import { type SubmitEvent, useEffect, useState } from "react";
import { useLocation } from "react-router";

import { ApiError } from "../../../api/client";
import { useCatalog } from "../../../api/queries";
import { loadPlotly } from "../../../charts/plotly";
import { scenariosQuery } from "../../../shared/advice/queries";
import type { AdviceRequest } from "../../../shared/advice/types";
import { WithSources } from "../../../shared/catalog/WithSources";
import { firstProcess } from "../../../shared/energy/prices";
import { hasInvalidField } from "../../../shared/ui/forms";
import { Page } from "../../../shared/ui/Layout";
import { Failure } from "../../../shared/ui/States";
import { capitalize } from "../../../shared/values/format";
import "../advice.css";
import { tidy } from "../request";
import { useAsk } from "../useAsk";
import { type Draft, fromUrl, loaded, toUrl } from "./draft";
import { Limits } from "./Limits";
import { Platforms } from "./Platforms";
import { Background, Scenarios } from "./Scenarios";
import { Workload } from "./Workload";

/** Another address, as after Back or a link to this page, starts another form. */
export default function AdvisePage() {
  const { key, hash } = useLocation();
  return <Form key={key + hash} />;
}

function Form() {
  const { pathname } = useLocation();
  const { data: scenarios } = useSuspenseQuery(scenariosQuery);
  const process = firstProcess(useCatalog());
  const [opened] = useState(() => fromUrl(location, scenarios, process?.id));
  const [draft, setDraft] = useState(opened.draft);
  const [replaced, setReplaced] = useState<Draft>();
  const [unfinished, setUnfinished] = useState<Error | null>(null);
  const ask = useAsk();
  useEffect(() => {
    // While the next page loads, the address may already be that page's.
    if (draft !== opened.draft && location.pathname === pathname)
      history.replaceState(history.state, "", toUrl(draft));
  }, [draft, opened, pathname]);

  const { request } = draft;
  const update = (next: (now: Draft) => Draft, before?: Draft) => {
    setDraft(next);
    setReplaced(before);
    setUnfinished(null);
    if (ask.isError) ask.reset();
  };
  const change = (changes: Partial<AdviceRequest>) =>
    update((now) => ({ ...now, request: { ...now.request, ...changes } }));
  const load = (given: AdviceRequest, scenario?: string) =>
    update(
      (now) => ({ request: loaded(now.request, given), scenario }),
      request.workload.length ? draft : undefined,
    );
  const refusal = ask.error instanceof ApiError ? ask.error : undefined;
  const errorAt = (path: string) =>
    `${refusal?.field}.`.startsWith(`${path}.`) ? refusal?.message : undefined;

  const submit = (event: SubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const lack = lackIn(request, !refusal && hasInvalidField(event.currentTarget));
    setUnfinished(lack ? new Error(lack) : null);
    if (lack || ask.isPending) return;
    void loadPlotly();
    ask.mutate(tidy(request));
  };
  const form = { request, change, errorAt };
  return (
    <WithSources id={request.sources}>
      <Page
        title="Which chip for your workload?"
        subtitle="Say what the chip does and what it may cost. ISEbench runs the code for every extension that could help, and recommends a set."
      >
        {opened.problem && draft === opened.draft && <Alert color="yellow">{opened.problem}</Alert>}
        <Scenarios scenarios={scenarios} chosen={draft.scenario} onChoose={load} />
        <Background
          request={request}
          onDrop={() =>
            update((now) => ({ request: { ...now.request, description: "", references: [] } }))
          }
        />
        {replaced && (
          <Group gap="xs" role="status">
            <Text size="sm">That replaced the workload you had.</Text>
            <Button
              size="compact-sm"
              variant="default"
              leftSection={<Undo2 size={14} />}
              onClick={() => update(() => replaced)}
            >
              Undo
            </Button>
          </Group>
        )}
        <form onSubmit={submit} noValidate>
          <Stack>
            <Workload {...form} onLoad={load} />
            <Platforms {...form} />
            <Limits {...form} />
            <Failure error={unfinished ?? placed(ask.error)} />
            <Group align="flex-end">
              <TextInput
                label="Title of the report"
                placeholder="Made from the workload"
                flex="1 1 260px"
                maxLength={200}
                value={request.title ?? ""}
                error={errorAt("title")}
                onChange={(event) => change({ title: event.currentTarget.value })}
              />
              <Button type="submit" loading={ask.isPending} rightSection={<ArrowRight size={16} />}>
                Find the best chip
              </Button>
            </Group>
          </Stack>
        </form>
      </Page>
    </WithSources>
  );
}

function lackIn({ workload }: AdviceRequest, hasBadNumber: boolean) {
  const blank = workload.findIndex(({ algorithm }) => !algorithm);
  if (!workload.length) return "The workload is empty. Add an item, or start from a scenario.";
  if (blank >= 0) return `Item ${blank + 1} has no algorithm. Choose one, or remove the item.`;
  return hasBadNumber && "A number above cannot be used. Its box says why.";
}

/** The field may be out of sight, so the message beside the button says where it is. */
function placed(error: Error | null) {
  if (!(error instanceof ApiError) || !error.field) return error;
  const place = error.field
    .replace(/^workload\.(\d+)/, (_, index) => `item ${Number(index) + 1}`)
    .replace(/^platforms\.(\d+)/, (_, index) => `platform ${Number(index) + 1}`)
    .replaceAll(".", ", ");
  return new Error(`${capitalize(place)}: ${error.message}`);
}
