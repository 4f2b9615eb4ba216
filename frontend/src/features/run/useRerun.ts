import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "react-router";

import { api, unwrap } from "../../api/client";
import type { RunSpec } from "../../api/types";

/** A stored run never changes, so what is asked of it later is a new run, opened at `tab`. */
export function useRerun(spec: RunSpec, tab: string) {
  const navigate = useNavigate();
  return useMutation({
    mutationFn: (changes: Partial<RunSpec>) =>
      unwrap(api.POST("/api/v1/runs", { body: { ...spec, ...changes } })),
    onSuccess: (run) => navigate(`/runs/${run.id}?tab=${tab}`),
  });
}
