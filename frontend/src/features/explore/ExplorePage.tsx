import { Anchor, Button, Group, Skeleton } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { ChartBarBig, Download } from "lucide-react";
import { Link } from "react-router";

import { api, unwrap } from "../../api/client";
import { submitSelection, useCatalog } from "../../api/queries";
import type { components } from "../../api/schema";
import { isFinished, type Run } from "../../api/types";
import { useNewComparison } from "../../shared/energy/offered";
import { oneOf, splitList, useUrlState } from "../../shared/browser/useUrlState";
import { runName } from "../../shared/catalog/names";
import { energyNote } from "../../shared/energy/notes";
import { firstProcess, profilePricing } from "../../shared/energy/prices";
import { memoryName, memoryText } from "../../shared/platform/memory";
import { SideBySideButton, tickColumn } from "../../shared/runs/ticking";
import { DataTable } from "../../shared/ui/DataTable";
import { Note, Page, Section } from "../../shared/ui/Layout";
import { Empty, Failure } from "../../shared/ui/States";
import { groupBy } from "../../shared/values/collections";
import { capitalize, count } from "../../shared/values/format";
import { runColumns } from "./columns";
import { Filters, NO_FILTERS } from "./Filters";

// `pages` is the cursor of each page after the first, so that there is a way back.
const DEFAULTS = { ...NO_FILTERS, sort: "-created", pages: "", ticked: "" };
// prettier-ignore
const SORTS = ["-created", "created", "cycles", "-cycles", "memory", "-memory", "energy", "-energy"] as const;
const PAGE_SIZE = 25;

export default function ExplorePage() {
  const catalog = useCatalog();
  const [{ pages, sort: askedSort, ticked: ticks, ...filters }, update] = useUrlState(DEFAULTS);
  const ticked = splitList(ticks);
  const compare = useNewComparison(submitSelection);
  const [cursors, sort] = [splitList(pages), oneOf(askedSort, SORTS)];
  const query = { ...filters, sort, limit: PAGE_SIZE, cursor: cursors.at(-1) ?? "", brief: true };
  const { data: page, error } = useQuery({
    queryKey: ["runs", query],
    queryFn: async () =>
      (await unwrap(
        api.GET("/api/v1/runs", { params: { query } }),
      )) as components["schemas"]["RunPage"],
    refetchInterval: ({ state }) => (state.data?.items.every(isFinished) === false ? 1000 : false),
  });

  const pricing = profilePricing(catalog);
  const process = firstProcess(catalog);
  const columns = [
    tickColumn<Run>(
      ticked,
      (ticked) => update({ ticked: ticked.join() }),
      ({ id, spec }) => ({ id, name: runName(catalog, spec) }),
    ),
    ...runColumns(catalog, pricing),
  ];
  const runs = page?.items ?? [];
  const results = runs.flatMap(({ result }) => result ?? []);
  const fromFlash = runs.some(({ spec }) => spec.memory_system);
  const memories = groupBy(
    runs.flatMap(({ spec }) => (typeof spec.memory_system === "object" ? spec.memory_system : [])),
    memoryText,
  ).map(([each]) => ({ id: memoryText(each), name: capitalize(memoryName(catalog, each)) }));
  const filtered = Object.values(filters).some(Boolean);
  const csv = `/api/v1/runs/export?${new URLSearchParams({ ...filters, sort })}`;
  return (
    <Page
      title="Explore stored runs"
      subtitle="All that this server has measured, except on bytes that users gave. Tick some to make a comparison."
      actions={
        <Button component="a" href={csv} variant="default" leftSection={<Download size={15} />}>
          Download as CSV
        </Button>
      }
    >
      <Filters
        filters={filters}
        memories={memories}
        onChange={(changes) => update({ ...changes, pages: "" })}
      />
      <Failure error={error ?? compare.error} />
      <Section
        title={`Page ${cursors.length + 1}`}
        actions={
          <>
            {ticked.length > 0 && (
              <Button variant="subtle" size="xs" onClick={() => update({ ticked: "" })}>
                Clear the ticks
              </Button>
            )}
            <SideBySideButton ticked={ticked} />
            <Button
              size="xs"
              leftSection={<ChartBarBig size={14} />}
              disabled={!ticked.length}
              loading={compare.isPending}
              onClick={() => compare.mutate({ run_ids: ticked })}
            >
              Compare {count(ticked.length, "run")}
            </Button>
          </>
        }
      >
        {page?.items.length === 0 &&
          (filtered ? (
            <Empty title="No run passes these filters">
              <Anchor
                component="button"
                inherit
                underline="always"
                onClick={() => update({ ...NO_FILTERS, pages: "" })}
              >
                Clear the filters
              </Anchor>
            </Empty>
          ) : (
            <Empty title="Nothing has been measured yet">
              <Anchor component={Link} to="/new" inherit underline="always">
                Build the first comparison
              </Anchor>
            </Empty>
          ))}
        {(page ? page.items.length > 0 : !error) && (
          <>
            <div className="dense">
              <DataTable
                label="Stored runs"
                columns={columns}
                rows={runs}
                sort={sort}
                onSort={(sort) => update({ sort, pages: "" })}
              />
            </div>
            {!page && <Skeleton height={480} mt="xs" role="status" aria-label="Loading" />}
            <Group gap="xs" mt="sm">
              <Button
                variant="default"
                size="xs"
                disabled={!cursors.length}
                onClick={() => update({ pages: cursors.slice(0, -1).join() })}
              >
                Previous
              </Button>
              <Button
                variant="default"
                size="xs"
                disabled={!page?.next_cursor}
                onClick={() => update({ pages: [...cursors, page?.next_cursor].join() })}
              >
                Next
              </Button>
            </Group>
            <Note>
              Sorting by a figure lists only the runs that have it.{" "}
              {energyNote(pricing, fromFlash, results)}
            </Note>
            {process && (
              <Note>
                {energyNote(profilePricing(catalog, process), fromFlash, results)} A run that was
                stored without the counts of memory accesses has no such figure.
              </Note>
            )}
          </>
        )}
      </Section>
    </Page>
  );
}
