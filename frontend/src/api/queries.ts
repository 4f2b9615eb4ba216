import { queryOptions, useMutation, useQueryClient, useSuspenseQuery } from "@tanstack/react-query";
import { createContext, use } from "react";
import { useNavigate } from "react-router";

import { api, byId, unwrap } from "./client";
import { type Comparison, isFinished, type Matrix, type RunRequest } from "./types";

export const catalogQuery = queryOptions({
  queryKey: ["catalog"],
  queryFn: () => unwrap(api.GET("/api/v1/catalog")),
  // Only plug-ins change while a server runs. Their author comes back from an editor.
  staleTime: ({ state }) => (state.data?.plugins ? 2000 : Infinity),
  refetchOnWindowFocus: true,
});

/** The id of a user's stored sources, if the page is about some. See WithSources.tsx. */
export const SourcesContext = createContext<string | undefined>(undefined);

export const catalogQueryOf = (sources?: string | null) =>
  queryOptions({
    ...catalogQuery,
    ...(sources && {
      queryKey: ["catalog", sources],
      // A run outlives its manifests, and is then shown by its ids.
      queryFn: async () =>
        (await api.GET("/api/v1/catalog", { params: { query: { sources } } })).data ??
        unwrap(api.GET("/api/v1/catalog")),
      staleTime: Infinity,
    }),
  });

export const useCatalog = () => useSuspenseQuery(catalogQueryOf(use(SourcesContext))).data;

/** Every page asks now and then, and so notices a lost connection too. */
export const statusQuery = queryOptions({
  queryKey: ["status"],
  queryFn: () => unwrap(api.GET("/api/v1/status")),
  refetchInterval: ({ state: { data } }) =>
    data?.builds?.length || data?.workers === 0 ? 1500 : 15_000,
  retry: false,
});

export const runQuery = (id: string) =>
  queryOptions({
    queryKey: ["run", id],
    queryFn: () => unwrap(api.GET("/api/v1/runs/{id}", byId(id))),
    refetchInterval: ({ state }) => (state.data && !isFinished(state.data) ? 300 : false),
  });

export const profileQuery = (id: string) =>
  queryOptions({
    queryKey: ["profile", id],
    queryFn: () => unwrap(api.GET("/api/v1/runs/{id}/profile", byId(id))),
    staleTime: Infinity,
  });

/** An artifact that holds texts by name: source files, or inputs in hex. */
export const textsQuery = (id: string, name: "sources.json" | "inputs.json") =>
  queryOptions({
    queryKey: ["artifact", id, name],
    queryFn: async () => {
      const params = { path: { id, name } };
      const texts = await unwrap(api.GET("/api/v1/runs/{id}/artifacts/{name}", { params }));
      return texts as Record<string, string>;
    },
    staleTime: Infinity,
  });

export const comparisonQuery = (id: string) =>
  queryOptions({
    queryKey: ["comparison", id],
    queryFn: async () => {
      const params = { path: { id }, query: { summary: true } };
      return (await unwrap(api.GET("/api/v1/comparisons/{id}", { params }))) as Comparison;
    },
    // Events keep an unfinished one current.
    staleTime: Infinity,
  });

/** With the figures of this comparison, or else of the study's latest. */
export const studyQuery = (id: string, comparison: string) =>
  queryOptions({
    queryKey: ["study", id, comparison],
    queryFn: () => {
      const query = comparison ? { comparison } : { latest: true };
      return unwrap(api.GET("/api/v1/studies/{id}", { params: { path: { id }, query } }));
    },
    // The latest may be another by the next visit.
    ...(!comparison && { gcTime: 1000 }),
    staleTime: 1000,
    refetchInterval: ({ state: { data } }) => {
      if (data?.finished === false) return 400;
      // Someone else may retry these.
      return data?.run_counts.cancelled || data?.run_counts.failed ? 3000 : false;
    },
  });

/** A request that makes a comparison, and then shows it with the given view. */
export function useOpenComparison<Input>(
  create: (input: Input) => Promise<Comparison>,
  view: string | ((comparison: Comparison) => string) = "",
) {
  const queries = useQueryClient();
  const navigate = useNavigate();
  return useMutation({
    mutationFn: create,
    onSuccess: (comparison) => {
      queries.setQueryData(comparisonQuery(comparison.id).queryKey, comparison);
      const search = typeof view === "string" ? view : view(comparison);
      return navigate({ pathname: `/c/${comparison.id}`, search });
    },
  });
}

export const submitRun = (body: RunRequest) => unwrap(api.POST("/api/v1/runs", { body }));

export const planMatrix = (body: Matrix) => unwrap(api.POST("/api/v1/comparisons/plan", { body }));

/** The answer takes the place of `comparisonQuery`'s. */
const SUMMARY = { query: { summary: true } };

export const submitMatrix = (body: Matrix) =>
  unwrap(api.POST("/api/v1/comparisons", { body, params: SUMMARY }));

export const submitSelection = (body: { run_ids: string[]; title?: string }) =>
  unwrap(api.POST("/api/v1/comparisons/from-runs", { body, params: SUMMARY }));
