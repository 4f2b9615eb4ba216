import { queryOptions } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import type { Advice, AdviceRequest } from "./types";

export const isUnderWay = (status: Advice["status"] | null | undefined) =>
  status === "queued" || status === "running";

export const adviceQuery = (id: string) =>
  queryOptions({
    queryKey: ["advice", id],
    queryFn: () => unwrap<Advice>(api.GET("/api/v1/advice/{id}", byId(id))),
    staleTime: 1000,
    refetchInterval: ({ state: { data } }) => {
      if (isUnderWay(data?.status)) return 300;
      return isUnderWay(data?.exact_area?.status) && 2000;
    },
  });

export const scenariosQuery = queryOptions({
  queryKey: ["scenarios"],
  queryFn: () => unwrap(api.GET("/api/v1/advice/scenarios")),
  staleTime: Infinity,
});

export const submitAdvice = (body: AdviceRequest) =>
  unwrap<Advice>(api.POST("/api/v1/advice", { body }));
