import { Alert, Button, Group, Paper, Progress as Bar, Stack, Text } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Link } from "react-router";

import { api, byId, unwrap } from "../../../api/client";
import { adviceQuery, isUnderWay } from "../../../shared/advice/queries";
import type { Advice } from "../../../shared/advice/types";
import { WorkerNotice } from "../../../shared/runs/WorkerNotice";
import { Failure } from "../../../shared/ui/States";
import { count, number } from "../../../shared/values/format";
import { tidy } from "../request";
import { useAsk } from "../useAsk";

export function useCancel(id: string) {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: () => unwrap(api.POST("/api/v1/advice/{id}/cancel", byId(id))),
    onSettled: () => queries.invalidateQueries(adviceQuery(id)),
  });
}

/** The runs before there is an answer, or why there will be none. */
export function Progress({ advice }: { advice: Advice }) {
  const again = useAsk();
  const { id, status, progress, comparison_id } = advice;
  const cancel = useCancel(id);
  if (status === "succeeded" || (isUnderWay(status) && advice.sentence)) return null;
  const runs = comparison_id && (
    <Button component={Link} to={`/c/${comparison_id}`} variant="default" size="xs">
      See the runs
    </Button>
  );
  if (!isUnderWay(status)) {
    const isCancelled = status === "cancelled";
    return (
      <Alert
        color={isCancelled ? "yellow" : "red"}
        title={isCancelled ? "This advice was cancelled" : "This advice failed"}
      >
        <Stack gap="xs">
          <Text size="sm">{advice.error} Asking again reuses the runs that succeeded.</Text>
          <Failure error={again.error} />
          <Group gap="xs">
            <Button
              size="xs"
              loading={again.isPending}
              onClick={() => again.mutate(tidy(advice.request))}
            >
              Ask again
            </Button>
            {runs}
          </Group>
        </Stack>
      </Alert>
    );
  }
  return (
    <Paper component="section" aria-label="Progress">
      <Stack gap="sm">
        <Group gap="xs">
          <Text fw={550} flex="1 1 240px">
            Measuring: {number(progress.finished)} of {count(progress.total, "run")} finished
          </Text>
          {runs}
          <Button
            variant="default"
            size="xs"
            loading={cancel.isPending}
            onClick={() => cancel.mutate()}
          >
            Cancel
          </Button>
        </Group>
        <Bar aria-label="Finished runs" value={(100 * progress.finished) / (progress.total || 1)} />
        <Text size="sm" c="dimmed">
          Each item runs with every set of extensions that it has code for. The link to this page
          already works, and the runs go on if you leave.
        </Text>
        <WorkerNotice />
        <Failure error={cancel.error} />
      </Stack>
    </Paper>
  );
}
