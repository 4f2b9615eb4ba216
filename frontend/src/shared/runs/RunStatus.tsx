import { Loader } from "@mantine/core";
import { Ban, CircleCheck, CircleHelp, CircleX, Clock } from "lucide-react";

import type { Run } from "../../api/types";

const STAGES: Record<NonNullable<Run["stage"]>, string> = {
  compile: "Compiling",
  "build-simulator": "Building the simulator",
  simulate: "Simulating",
  verify: "Verifying",
  measure: "Measuring",
};

type State = Pick<Run, "status" | "stage"> & Partial<Pick<Run, "result">>;

const isUnverified = ({ result }: State) => result?.verified === false;

export function statusName(run: State) {
  const { status, stage } = run;
  if (isUnverified(run)) return "Unverified";
  if (status === "running") return stage ? STAGES[stage] : "Running";
  return { queued: "Queued", succeeded: "Verified", failed: "Failed", cancelled: "Cancelled" }[
    status
  ];
}

const ICONS = {
  queued: <Clock size={15} />,
  running: <Loader size={14} />,
  succeeded: <CircleCheck size={15} color="var(--mantine-color-teal-7)" />,
  failed: <CircleX size={15} color="var(--mantine-color-error)" />,
  cancelled: <Ban size={15} />,
};

export function RunStatus({ run }: { run: State }) {
  return (
    <span style={{ display: "inline-flex", alignItems: "center", gap: 5, verticalAlign: "top" }}>
      {isUnverified(run) ? <CircleHelp size={15} /> : ICONS[run.status]}
      {statusName(run)}
    </span>
  );
}
