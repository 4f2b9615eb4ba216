import createClient from "openapi-fetch";

import { connection } from "./connection";
import type { paths } from "./schema";
import { tokenPrompt } from "./tokenPrompt";
import type { Problem } from "./types";

/** What a proxy answers in the place of a server that is down. */
const GATEWAY_ERRORS = [502, 503, 504];

async function send(request: Request) {
  try {
    const response = await fetch(request);
    const isOurs = response.headers.get("Content-Type")?.includes("json");
    connection.report(isOurs || !GATEWAY_ERRORS.includes(response.status));
    return response;
  } catch (error) {
    if (!request.signal.aborted) connection.report(false);
    throw error;
  }
}

/** A change that the server refuses for want of the token is sent again once that is entered. */
async function sendWithToken(request: Request) {
  const response = await send(request.clone());
  return response.status === 401 && (await tokenPrompt.ask()) ? send(request) : response;
}

const underWay = new Map<string, Promise<Response>>();

/** A change that is asked for again before its answer has come is made once. */
async function sendOnce(request: Request) {
  if (request.method === "GET" || request.url.endsWith("/session")) return send(request);
  const key = `${request.method} ${request.url} ${await request.clone().text()}`;
  const answer = underWay.get(key) ?? sendWithToken(request).finally(() => underWay.delete(key));
  underWay.set(key, answer);
  return (await answer).clone();
}

export const api = createClient<paths>({ fetch: sendOnce });

export class ApiError extends Error {
  /** 0 if the server did not answer. */
  readonly status: number;
  /** The part of the request that was refused, such as `inputs.key`. */
  readonly field: string | undefined;

  constructor(status: number, message: string, field?: string) {
    super(message);
    this.status = status;
    this.field = field;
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
  const field = problem?.errors?.[0]?.field;
  throw new ApiError(response.status, message ?? `The server answered ${response.status}.`, field);
}

export const byId = (id: string) => ({ params: { path: { id } } });

export const artifactUrl = (runId: string, name: string) =>
  `/api/v1/runs/${runId}/artifacts/${name}`;

export const binaryUrl = (id: string) => `/api/v1/binaries/${id}/file`;
