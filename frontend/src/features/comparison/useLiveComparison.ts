import { useMutation, useQueryClient, useSuspenseQuery } from "@tanstack/react-query";
import { useEffect } from "react";

import { api, byId, unwrap } from "../../api/client";
import { comparisonQuery } from "../../api/queries";
import { type Comparison, isFinished, type Run } from "../../api/types";

/** A comparison that follows the server's events until it is finished. */
export function useLiveComparison(id: string) {
  const queries = useQueryClient();
  const { data: comparison } = useSuspenseQuery(comparisonQuery(id));
  const { finished } = comparison;

  useEffect(() => {
    if (finished) return;
    const { queryKey } = comparisonQuery(id);
    const reload = () => void queries.invalidateQueries({ queryKey });
    const events = new EventSource(`/api/v1/comparisons/${id}/events`);
    events.addEventListener("progress", ({ data }: MessageEvent<string>) => {
      const changed = new Map(
        (JSON.parse(data) as { runs: Run[] }).runs.map((run) => [run.id, run]),
      );
      const current = queries.getQueryData(queryKey)!;
      // A run that is unknown here has been retried from another page.
      if (current.runs.filter((run) => changed.has(run.id)).length < changed.size) return reload();
      const runs = current.runs.map((run) =>
        isFinished(run) ? run : (changed.get(run.id) ?? run),
      );
      queries.setQueryData(queryKey, { ...current, runs, finished: runs.every(isFinished) });
    });
    // The browser reconnects after a lost connection, but not after an error from a proxy.
    const fallback = setInterval(() => events.readyState === EventSource.CLOSED && reload(), 1000);
    return () => {
      events.close();
      clearInterval(fallback);
    };
  }, [id, finished, queries]);

  const change = useMutation({
    mutationFn: (request: () => Promise<Comparison>) => request(),
    onSuccess: (changed) => queries.setQueryData(comparisonQuery(id).queryKey, changed),
  });
  const actions = {
    cancel: (run?: string) =>
      change.mutate(() =>
        unwrap(
          api.POST("/api/v1/comparisons/{id}/cancel", {
            params: { ...byId(id).params, query: { run } },
          }),
        ),
      ),
    retry: (run?: string) =>
      change.mutate(() =>
        unwrap(
          api.POST("/api/v1/comparisons/{id}/retry", {
            params: { ...byId(id).params, query: { run } },
          }),
        ),
      ),
  };
  return { comparison, actions, error: change.error };
}

export type Actions = ReturnType<typeof useLiveComparison>["actions"];
