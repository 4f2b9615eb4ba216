import { Button, Group, Pagination, Switch, VisuallyHidden } from "@mantine/core";
import { useState } from "react";
import { Link } from "react-router";

import { submitMatrix, useOpenComparison } from "../../api/queries";
import { isFinished, type Run } from "../../api/types";
import { EstimatedArea } from "../../shared/area/area";
import { useQueryString } from "../../shared/browser/useUrlState";
import { type Column, DataTable } from "../../shared/ui/DataTable";
import { pricingQuery } from "../../shared/energy/prices";
import { Note, Section } from "../../shared/ui/Layout";
import { RunStatus } from "../../shared/runs/RunStatus";
import { Swatched } from "../../shared/catalog/SetLabel";
import { Failure } from "../../shared/ui/States";
import { SideBySideButton, tickColumn } from "../../shared/runs/ticking";
import { count, number } from "../../shared/values/format";
import { tableNote } from "./exports/sheet";
import { isLost } from "./findings/warnings";
import { fields, sortEntries } from "./model/columns";
import type { Entry } from "./model/entries";
import type { AnalysisProps } from "./useAnalysis";
import type { Actions } from "./useLiveComparison";

const PAGE_SIZE = 25;

export function ResultsTable({ analysis, setView, actions }: AnalysisProps & { actions: Actions }) {
  const { entries, view } = analysis;
  const [ticked, setTicked] = useState<string[]>([]);
  const [wantedPage, setPage] = useState(1);
  const pages = Math.ceil(entries.length / PAGE_SIZE);
  const page = Math.min(wantedPage, pages);
  const shownFields = fields(entries, view);
  const sorted = sortEntries(entries, shownFields, view.sort);
  const timingField = shownFields.find(({ id }) => id === "timing");
  const { matrix } = analysis.comparison;
  const prices = pricingQuery(useQueryString());
  const check = useOpenComparison(submitMatrix, prices);

  const runPage = ({ run }: Entry, tab = "") => ({
    pathname: `/runs/${run.id}`,
    search: [tab && `tab=${tab}`, prices].filter(Boolean).join("&"),
  });
  const richCells: Record<string, Column<Entry>["cell"]> = {
    case: (entry) => <Link to={runPage(entry)}>{entry.rowName}</Link>,
    timing: (entry) => <Link to={runPage(entry, "timing")}>{timingField?.text(entry)}</Link>,
    area: ({ run, values }) =>
      run.result?.area.estimated ? <EstimatedArea run={run} /> : number(values.area),
    set: ({ color, setName }) => <Swatched color={color} name={setName} />,
  };
  const columns: Column<Entry>[] = shownFields.map(({ id, heading, numeric, text }) => ({
    id,
    heading,
    cell: richCells[id] ?? text,
    className: numeric ? "number" : undefined,
    sortable: true,
  }));
  columns.splice(2, 0, {
    id: "status",
    heading: "Status",
    cell: (entry) => <StatusCell entry={entry} actions={actions} />,
  });
  columns.unshift(
    tickColumn(ticked, setTicked, ({ run, rowName, setName }) => ({
      id: run.id,
      name: `${rowName}, ${setName}`,
    })),
  );

  return (
    <Section
      title="Runs"
      subtitle="Open a run for its profile and provenance, or tick two to set them side by side."
      actions={
        <>
          <SideBySideButton ticked={ticked} />
          {matrix && !matrix.timing_check && (
            <Button
              variant="default"
              size="xs"
              loading={check.isPending}
              onClick={() => check.mutate({ ...matrix, timing_check: true })}
            >
              Check for timing leaks
            </Button>
          )}
          <Switch
            size="xs"
            label="Every figure and counter"
            checked={view.allColumns}
            onChange={(event) => setView({ columns: event.currentTarget.checked ? "all" : "main" })}
          />
        </>
      }
    >
      <Failure error={check.error} />
      <DataTable
        label="Results"
        columns={columns}
        rows={sorted.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)}
        sort={view.sort}
        onSort={(sort) => {
          setPage(1);
          setView({ sort });
        }}
      />
      {pages > 1 && (
        <Pagination
          size="sm"
          mt="sm"
          total={pages}
          value={page}
          onChange={setPage}
          getControlProps={(control) => ({ "aria-label": `${control} page` })}
        />
      )}
      <Note>{tableNote(analysis, shownFields)}</Note>
    </Section>
  );
}

/** Its buttons act on all the seeds of the row. */
function StatusCell({ entry, actions }: { entry: Entry; actions: Actions }) {
  const { run, runs } = entry;
  if (run.result) return <RunStatus run={run} />;
  const [waiting, lost] = [runs.filter((each) => !isFinished(each)), runs.filter(isLost)];
  const shown = waiting.find(({ status }) => status === "running") ?? waiting[0] ?? run;
  const button = (label: string, act: Actions["retry"], some: Run[]) =>
    some.length > 0 && (
      <Button variant="default" size="compact-xs" onClick={() => act(some)}>
        {label}
        {runs.length > 1 && ` ${count(some.length, "seed")}`}
        <VisuallyHidden>
          {" "}
          {entry.rowName}, {entry.setName}
        </VisuallyHidden>
      </Button>
    );
  return (
    <Group gap="xs" wrap="nowrap" title={lost.find(({ error }) => error)?.error ?? undefined}>
      <RunStatus run={shown} />
      {button("Cancel", actions.cancel, waiting)}
      {button("Retry", actions.retry, lost)}
    </Group>
  );
}
