import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";

import { api, unwrap } from "../../../api/client";
import type { RunSpec } from "../../../api/types";
import { areaQueryOf } from "../../../shared/area/area";
import { setArea } from "../../../shared/area/setArea";
import { setKey } from "../../../shared/catalog/names";
import type { Trial, TrialRow } from "../queries";

type Asked = Pick<RunSpec, "core" | "extensions"> & { sources: string };

/** What this page has asked for, or found under way. One that its author cancels stays so. */
const known = new Set<string>();
let latest: Asked | undefined;

async function synthesize(asked: Asked) {
  const before = latest;
  latest = asked;
  // That of an earlier unit would only hold this one up.
  if (before) {
    const { extensions, ...query } = before;
    const params = { path: { extensions: extensions.join("+") }, query };
    await api.POST("/api/v1/area/{extensions}/cancel", { params });
  }
  await unwrap(api.POST("/api/v1/area", { body: asked }));
}

/**
 * Each row's area, which is exact once its set is synthesized.
 *
 * If `follows`, the synthesis of the user's first set is asked for as soon as the checks pass.
 */
export function useExactArea(trial: Trial, follows: boolean) {
  const queries = useQueryClient();
  const { sources, rows, check } = trial;
  const first = rows[0]!;
  const { core, extensions } = first.spec;
  const lacksExact = ({ area }: TrialRow) => area?.core_ge != null && area.estimated;
  const { data: report } = useQuery({
    ...areaQueryOf(core, sources),
    enabled: rows.some(lacksExact),
  });
  const { mutate, error } = useMutation({
    mutationFn: synthesize,
    onSettled: () => queries.invalidateQueries({ queryKey: ["area"] }),
  });

  function areaOf(row: TrialRow) {
    const exact = report && lacksExact(row) && setArea(report, setKey(row.spec.extensions));
    if (exact && !exact.estimated) return { ...row.area!, added_ge: exact.ge, estimated: false };
    return row.area;
  }

  const job = report?.syntheses.find((each) => setKey(each.extensions) === setKey(extensions));
  const isAsked = !!job && job.status !== "cancelled";
  const isWanted = follows && check?.passed && report?.current && lacksExact(first);
  const isDue = !!isWanted && !isAsked && !!areaOf(first)?.estimated;
  const key = JSON.stringify({ sources, core, extensions });
  useEffect(() => {
    if (isDue && !known.has(key)) mutate(JSON.parse(key) as Asked);
    if (isDue || isAsked) known.add(key);
  }, [isDue, isAsked, key, mutate]);

  return { areaOf, report, error };
}
