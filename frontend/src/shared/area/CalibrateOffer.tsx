import { Button, Group, Loader, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";

import { api, unwrap } from "../../api/client";
import type { Run } from "../../api/types";
import { distinct } from "../values/collections";

interface Asked {
  core: string;
  extensions: string[];
  sources?: string | null;
}

const WAIT_SECONDS = 2;

/** A unit of a plug-in can be calibrated on its own. A built-in one comes with the model. */
const isOpen = ({ result }: Run) =>
  !!result?.energy.uncalibrated.length && Object.keys(result.provenance.plugins ?? {}).length > 0;

function unitsIn(runs: Run[]) {
  const asked = runs
    .filter(isOpen)
    .flatMap(({ spec: { core, sources }, result }) =>
      result!.energy.uncalibrated.map((unit) => ({ core, sources, extensions: unit.split("+") })),
    );
  return distinct(asked.map((each) => JSON.stringify(each))).map(
    (each) => JSON.parse(each) as Asked,
  );
}

const paramsOf = ({ extensions, ...query }: Asked) => ({
  path: { extensions: extensions.join("+") },
  query,
});

interface Props {
  runs: Run[];
  /** A stored run never changes, so this has to submit the runs again and show them. */
  onCalibrated: () => Promise<unknown>;
}

/** One button, which fits the energy of these runs' uncalibrated units. Nothing if there is none. */
export function CalibrateOffer({ runs, onCalibrated }: Props) {
  const units = unitsIn(runs);
  const [isQueued, setQueued] = useState(true);
  const isShown = useRef(true);
  useEffect(() => {
    isShown.current = true;
    return () => void (isShown.current = false);
  }, []);

  const calibrate = useMutation({
    mutationFn: async () => {
      setQueued(true);
      for (const body of units) await unwrap(api.POST("/api/v1/calibrations", { body }));
      for (const asked of units) {
        const { path, query } = paramsOf(asked);
        const params = { path, query: { ...query, wait: WAIT_SECONDS } };
        while (isShown.current) {
          const reply = await unwrap(api.GET("/api/v1/calibrations/{extensions}", { params }));
          const job = reply.units.find(({ status }) => status !== "succeeded");
          if (!job) break;
          if (job.status === "cancelled") return;
          if (job.status !== "queued" && job.status !== "running")
            throw new Error(job.error ?? "The unit has changed since. Try again.");
          setQueued(job.status === "queued");
        }
      }
      // Someone who has gone to another page is not brought back.
      if (isShown.current) await onCalibrated();
    },
  });
  const cancel = useMutation({
    mutationFn: () =>
      Promise.all(
        units.map((asked) =>
          unwrap(api.POST("/api/v1/calibrations/{extensions}/cancel", { params: paramsOf(asked) })),
        ),
      ),
  });

  if (!units.length) return null;
  const error = calibrate.error ?? cancel.error;
  const button = { variant: "default", size: "compact-xs", flex: "none" };
  if (calibrate.isPending) {
    return (
      <Group gap={6} mt={4} fz="xs" role="status">
        <Loader size={14} />
        {isQueued ? "Queued for calibration" : "Running the unit on the gates"}
        <Button
          {...button}
          aria-label="Cancel the calibration"
          loading={cancel.isPending}
          onClick={() => cancel.mutate()}
        >
          Cancel
        </Button>
      </Group>
    );
  }
  return (
    <Group gap="xs" mt={4}>
      <Button {...button} onClick={() => calibrate.mutate()}>
        Calibrate and run again
      </Button>
      {error && (
        <Text span role="alert" size="xs" c="var(--mantine-color-error)" className="prose">
          {error.message}
        </Text>
      )}
    </Group>
  );
}
