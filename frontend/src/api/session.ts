import { queryOptions } from "@tanstack/react-query";

import { api, unwrap } from "./client";

/** What needs the token on this server, and whether this browser has given it. */
export const sessionQuery = queryOptions({
  queryKey: ["session"],
  queryFn: () => unwrap(api.GET("/api/v1/session")),
  staleTime: Infinity,
  // Another tab may have signed in or out.
  refetchOnWindowFocus: "always",
});
