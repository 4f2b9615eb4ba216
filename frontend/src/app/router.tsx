import type { ComponentType } from "react";
import {
  createBrowserRouter,
  type LoaderFunctionArgs,
  type ShouldRevalidateFunctionArgs,
} from "react-router";

import { catalogQuery, comparisonQuery, profileQuery, runQuery, studyQuery } from "../api/queries";
import { loadPlotly } from "../charts/plotly";
import { HomePage } from "../features/home/HomePage";
import { adviceQuery, scenariosQuery } from "../shared/advice/queries";
import { Loading, NotFound, RouteFailure } from "../shared/ui/States";
import { queries } from "./queries";
import { Shell } from "./Shell";

/**
 * A page's data is asked for alongside its script. A page that had to suspend for it would start
 * later, and React would then hold its content back for a further 300 ms.
 */
const page = (
  path: string,
  load: () => Promise<{ default: ComponentType }>,
  prefetch?: (id: string, search: URLSearchParams) => Promise<void>,
) => ({
  path,
  loader: async ({ params, request }: LoaderFunctionArgs) => {
    const { searchParams } = new URL(request.url);
    const own = Object.values(params).map(async (id) => prefetch?.(id!, searchParams));
    await Promise.all([...own, queries.prefetchQuery(catalogQuery)]);
    return null;
  },
  shouldRevalidate: ({ currentUrl, nextUrl }: ShouldRevalidateFunctionArgs) =>
    currentUrl.pathname !== nextUrl.pathname,
  lazy: async () => ({ Component: (await load()).default }),
});

async function prefetchComparison(id: string) {
  void loadPlotly();
  await queries.prefetchQuery(comparisonQuery(id));
}

async function prefetchAdvice(id: string) {
  void loadPlotly();
  await queries.prefetchQuery(adviceQuery(id));
}

const prefetchScenarios = () =>
  Promise.all([queries.prefetchQuery(scenariosQuery), queries.prefetchQuery(catalogQuery)]);

async function prefetchRun(id: string) {
  await queries.prefetchQuery(runQuery(id));
  if (queries.getQueryData(runQuery(id).queryKey)?.result)
    await queries.prefetchQuery(profileQuery(id));
}

const prefetchStudy = (id: string, search: URLSearchParams) =>
  queries.prefetchQuery(studyQuery(id, search.get("c") ?? ""));

/** backend/isebench/api/dashboard.py answers the same paths. */
export const router = createBrowserRouter([
  {
    Component: Shell,
    HydrateFallback: Loading,
    children: [
      {
        ErrorBoundary: RouteFailure,
        children: [
          { index: true, Component: HomePage },
          {
            ...page("advise", () => import("../features/advice/form/AdvisePage")),
            loader: prefetchScenarios,
          },
          page("a/:id", () => import("../features/advice/report/AdvicePage"), prefetchAdvice),
          page("new", () => import("../features/builder/BuilderPage")),
          page("c/:id", () => import("../features/comparison/ComparisonPage"), prefetchComparison),
          page("runs/:id", () => import("../features/run/RunPage"), prefetchRun),
          page(
            "runs/:id/vs/:other",
            () => import("../features/run/pair/SideBySidePage"),
            prefetchRun,
          ),
          { path: "play/:id?", lazy: () => import("../features/play/PlayPage") },
          page("explore", () => import("../features/explore/ExplorePage")),
          page("catalog", () => import("../features/catalog/CatalogPage")),
          page("method", () => import("../features/method/MethodPage")),
          page("studies", () => import("../features/studies/StudiesPage")),
          page("studies/:id", () => import("../features/studies/StudyPage"), prefetchStudy),
          { path: "*", Component: NotFound },
        ],
      },
    ],
  },
]);
