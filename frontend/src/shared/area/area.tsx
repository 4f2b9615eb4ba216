import { Button, Group, Loader, Text } from "@mantine/core";
import {
  queryOptions,
  useMutation,
  useQueries,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { use, useMemo } from "react";

import { api, unwrap } from "../../api/client";
import { SourcesContext, useCatalog } from "../../api/queries";
import type { AreaReport, Run } from "../../api/types";
import { setKey, setMembers } from "../catalog/names";
import { number } from "../values/format";
import { describes, withExactArea } from "./setArea";

const isPending = ({ status }: AreaReport["syntheses"][number]) =>
  status === "queued" || status === "running";

/** Without a core, the default one's. */
export const areaQueryOf = (core?: string, sources?: string | null) =>
  queryOptions({
    queryKey: ["area", core, sources ?? undefined],
    queryFn: () => unwrap(api.GET("/api/v1/area", { params: { query: { core, sources } } })),
    refetchInterval: ({ state }) => (state.data?.syntheses.some(isPending) ? 1500 : false),
  });

export const areaQuery = areaQueryOf();

/** Only a core that is synthesized, and so has an area of its own, can have an exact one for a set. */
const awaitsSynthesis = ({ result }: Run) =>
  !!result?.area.estimated && result.area.core_ge !== null;

const dataOf = (results: { data?: AreaReport | undefined }[]) => results.map(({ data }) => data);

/** The runs, each with its set's exact area where that has been synthesized since it was stored. */
export function useExactAreas(runs: Run[]) {
  const catalog = useCatalog();
  const cores = [...new Set(runs.filter(awaitsSynthesis).map(({ spec }) => spec.core))];
  const sources = use(SourcesContext);
  const queries = cores.map((core) => areaQueryOf(core, sources));
  const reports = useQueries({ queries, combine: dataOf });
  return useMemo(() => {
    const updated = runs.map((run) => {
      const report = reports.find((each) => each?.core === run.spec.core);
      return report ? withExactArea(run, report, catalog) : run;
    });
    // The same list if no area has changed, so that no chart is drawn again.
    return updated.every((run, index) => run === runs[index]) ? runs : updated;
  }, [runs, reports, catalog]);
}

/** A run's estimate, with the way to the exact figure if this server can give it. */
export function EstimatedArea({ run }: { run: Run }) {
  const catalog = useCatalog();
  const { data: report } = useQuery({
    ...areaQueryOf(run.spec.core, use(SourcesContext)),
    enabled: awaitsSynthesis(run),
  });
  const ge = number(run.result?.area.added_ge);
  if (!awaitsSynthesis(run) || !report || !describes(report, run, catalog))
    return `${ge} (estimate)`;
  return (
    <Group gap="xs" wrap="nowrap" justify="flex-end">
      {ge}
      <SynthesisOffer report={report} set={setKey(run.spec.extensions)} />
    </Group>
  );
}

/** Stands beside an estimate, and offers the exact figure if the core can be synthesized. */
export function SynthesisOffer({ report, set }: { report: AreaReport; set: string }) {
  const queries = useQueryClient();
  const where = { core: report.core, sources: use(SourcesContext) };
  const ask = useMutation({
    mutationFn: () =>
      unwrap(api.POST("/api/v1/area", { body: { extensions: setMembers(set), ...where } })),
    onSuccess: () => queries.invalidateQueries({ queryKey: ["area"] }),
  });
  const cancel = useMutation({
    mutationFn: () => {
      const params = {
        path: { extensions: setMembers(set).join("+") },
        query: where,
      };
      return unwrap(api.POST("/api/v1/area/{extensions}/cancel", { params }));
    },
    onSettled: () => queries.invalidateQueries({ queryKey: ["area"] }),
  });
  const job = report.syntheses.find(({ extensions }) => setKey(extensions) === set);
  const error = ask.error?.message ?? job?.error;
  if (report.core_ge === null) return <>Estimate: the sum of its units alone</>;
  if (job && isPending(job)) {
    return (
      <Group gap={6} wrap="nowrap" role="status">
        <Loader size={14} />
        {job.status === "queued" ? "Queued for synthesis" : "Synthesizing"}
        <Button
          variant="default"
          size="compact-xs"
          flex="none"
          aria-label="Cancel the synthesis"
          loading={cancel.isPending}
          onClick={() => cancel.mutate()}
        >
          Cancel
        </Button>
      </Group>
    );
  }
  return (
    <Group gap="xs" wrap="nowrap">
      Estimate
      <Button
        variant="default"
        size="compact-xs"
        flex="none"
        loading={ask.isPending}
        onClick={() => ask.mutate()}
      >
        Synthesize
      </Button>
      {error && (
        <Text span role="alert" size="xs" c="var(--mantine-color-error)" className="prose">
          {error}
        </Text>
      )}
    </Group>
  );
}
