import { Button, Group, Loader, Text } from "@mantine/core";
import { queryOptions, useMutation, useQueryClient } from "@tanstack/react-query";

import { api, unwrap } from "../api/client";
import type { AreaReport } from "../api/types";
import { setKey, setMembers } from "./names";

const isPending = ({ status }: AreaReport["syntheses"][number]) =>
  status === "queued" || status === "running";

export const areaQuery = queryOptions({
  queryKey: ["area"],
  queryFn: () => unwrap(api.GET("/api/v1/area")),
  refetchInterval: ({ state }) => (state.data?.syntheses.some(isPending) ? 1500 : false),
});

/** Stands beside an estimate, and offers the exact figure. */
export function SynthesisOffer({ report, set }: { report: AreaReport; set: string }) {
  const queries = useQueryClient();
  const ask = useMutation({
    mutationFn: () => unwrap(api.POST("/api/v1/area", { body: { extensions: setMembers(set) } })),
    onSuccess: () => queries.invalidateQueries({ queryKey: areaQuery.queryKey }),
  });
  const job = report.syntheses.find(({ extensions }) => setKey(extensions) === set);
  const error = ask.error?.message ?? job?.error;
  if (job && isPending(job)) {
    return (
      <Group gap={6} wrap="nowrap" role="status">
        <Loader size={14} />
        {job.status === "queued" ? "Queued for synthesis" : "Synthesizing"}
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
