import type { AdviceRequest } from "./types";

/** The form at /advise, filled in. Exact bytes may be among it, and a fragment reaches no log. */
export function formLink({ sources, ...request }: AdviceRequest) {
  return {
    pathname: "/advise",
    search: sources ? `?${new URLSearchParams({ sources })}` : "",
    hash: `#${new URLSearchParams({ request: JSON.stringify(request) })}`,
  };
}
