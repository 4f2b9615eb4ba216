import createClient from "openapi-fetch";

import type { paths } from "./schema";
import { tokenPrompt } from "./tokenPrompt";
import type { Problem } from "./types";

/** A change that the server refuses for want of the token is sent again once that is entered. */
async function fetchWithToken(request: Request) {
  if (request.method === "GET" || request.url.endsWith("/session")) return fetch(request);
  const response = await fetch(request.clone());
  return response.status === 401 && (await tokenPrompt.ask()) ? fetch(request) : response;
}

export const api = createClient<paths>({ fetch: fetchWithToken });

export class ApiError extends Error {
  /** 0 if the server did not answer. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }

  /** Asking again would get the same answer. */
  get isRefusal() {
    return this.status >= 400 && this.status < 500;
  }
}

interface Reply<T> {
  data?: T;
  error?: unknown;
  response: Response;
}

/** The body of a reply, or an `ApiError` that carries the server's own words. */
export async function unwrap<T>(request: Promise<Reply<T>>): Promise<T> {
  const { data, error, response } = await request.catch(() => {
    throw new ApiError(0, "The server does not answer. Check that ISEbench is running.");
  });
  if (data !== undefined) return data;
  const problem = error as Partial<Problem> | undefined;
  const message = problem?.errors?.map((each) => each.message).join(" ") || problem?.detail;
  throw new ApiError(response.status, message ?? `The server answered ${response.status}.`);
}

export const byId = (id: string) => ({ params: { path: { id } } });

export const artifactUrl = (runId: string, name: string) =>
  `/api/v1/runs/${runId}/artifacts/${name}`;
