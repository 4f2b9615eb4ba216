import { Alert, Anchor, Paper } from "@mantine/core";
import { CircleAlert } from "lucide-react";

import { artifactUrl } from "../../api/client";
import type { Run } from "../../api/types";
import { statusName } from "../../shared/runs/RunStatus";
import { Empty } from "../../shared/ui/States";

/** What stands in place of the figures of a run that has none. */
export function Unfinished({ run }: { run: Run }) {
  if (run.status === "failed") {
    return (
      <Alert color="red" icon={<CircleAlert size={18} />}>
        <b>The run failed{run.stage && ` in its ${run.stage} stage`}, so it has no figures.</b>{" "}
        {run.error}{" "}
        {run.artifacts.includes("log.txt") && (
          <Anchor href={artifactUrl(run.id, "log.txt")} inherit underline="always">
            Read the log.
          </Anchor>
        )}
      </Alert>
    );
  }
  const cancelled = run.status === "cancelled";
  return (
    <Paper role="status">
      <Empty title={statusName(run)}>
        {cancelled
          ? "The run was cancelled before it had a result. Retry queues it again."
          : `The figures appear here once they are ${run.spec.binary ? "measured" : "verified"}.`}
      </Empty>
    </Paper>
  );
}
