import { queryOptions } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import type { components } from "../../api/schema";

type Schemas = components["schemas"];

export type Choice = Schemas["TrialRequest"];
export type Diagnostic = Schemas["Diagnostic"];
export type Folder = Schemas["Folder"];
export type Playground = Schemas["Playground"];
export type Start = Schemas["Start"];
export type StoredSources = Schemas["StoredSources"];
export type Subject = Schemas["Subject"];
export type Trial = Schemas["Trial"];
export type TrialRow = Schemas["TrialRow"];

export const FIRST_START = "template/unit";

export const playgroundQuery = queryOptions({
  queryKey: ["playground"],
  queryFn: () => unwrap(api.GET("/api/v1/playground")),
  staleTime: 10_000,
  // A worker that can sandbox may have started since.
  refetchInterval: ({ state }) => (state.data?.refusal ? 15_000 : false),
});

/** A stored version by its id, or a place to start such as `template/unit`. */
export const baseQuery = (base: string) =>
  queryOptions({
    queryKey: ["sources", base],
    queryFn: (): Promise<Folder | StoredSources> => {
      const [kind, name] = base.split("/") as [string, string?];
      return name === undefined
        ? unwrap(api.GET("/api/v1/sources/{id}", byId(base)))
        : unwrap(
            api.GET("/api/v1/playground/starts/{kind}/{name}", {
              params: { path: { kind, name } },
            }),
          );
    },
    staleTime: Infinity,
  });

export const isStored = (folder: Folder | StoredSources): folder is StoredSources => "id" in folder;

/** While it is unfinished, the server holds each answer until the next step. */
export const trialQuery = (id: string, choice: Choice) =>
  queryOptions({
    queryKey: ["trial", id, choice],
    queryFn: ({ client, queryKey, signal }): Promise<Trial> => {
      const known = client.getQueryData<Trial>(queryKey);
      const query = {
        ...choice,
        ...(known?.finished === false && { after: known.mark, wait: 25 }),
      };
      const params = { path: { id }, query };
      return unwrap(api.GET("/api/v1/sources/{id}/check", { params, signal }));
    },
    staleTime: ({ state }) => (state.data?.finished ? 2000 : 0),
    refetchInterval: ({ state }) => state.data?.finished === false && (state.error ? 2000 : 15),
    refetchIntervalInBackground: true,
  });

export const storeFiles = (files: Record<string, string>) =>
  unwrap(api.POST("/api/v1/sources", { body: { files } }));

/** The options of a request whose body is bytes, not JSON. */
export const asBytes = (bytes: Blob, type: string) => ({
  body: bytes as never,
  bodySerializer: () => bytes,
  headers: { "Content-Type": type },
});

export const storeZip = (zip: Blob) =>
  unwrap(api.POST("/api/v1/sources/zip", asBytes(zip, "application/zip")));

export const submitTrial = (id: string, body: Choice) =>
  unwrap(api.POST("/api/v1/sources/{id}/check", { ...byId(id), body }));

export const cancelTrial = (id: string, body: Choice) =>
  unwrap(api.POST("/api/v1/sources/{id}/check/cancel", { ...byId(id), body }));
