import type { ComponentType } from "react";
import { createBrowserRouter } from "react-router";

import { HomePage } from "../features/home/HomePage";
import { Loading, NotFound, RouteFailure } from "../shared/States";
import { Shell } from "./Shell";

const page = (path: string, load: () => Promise<{ default: ComponentType }>) => ({
  path,
  lazy: async () => ({ Component: (await load()).default }),
});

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
          page("new", () => import("../features/builder/BuilderPage")),
          page("c/:id", () => import("../features/comparison/ComparisonPage")),
          page("runs/:id", () => import("../features/run/RunPage")),
          page("runs/:id/vs/:other", () => import("../features/run/SideBySidePage")),
          page("explore", () => import("../features/explore/ExplorePage")),
          page("catalog", () => import("../features/catalog/CatalogPage")),
          page("method", () => import("../features/method/MethodPage")),
          page("studies", () => import("../features/studies/StudiesPage")),
          page("studies/:id", () => import("../features/studies/StudyPage")),
          { path: "*", Component: NotFound },
        ],
      },
    ],
  },
]);
