import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";

import { test } from "./fixtures";

// To fit in the time of CI, every fourth page is checked unless TEST_ALL is set.
const STRIDE = process.env.TEST_ALL ? 1 : 4;
// The pages share their parts, so a fifth of them show a fault of the second look's colours.
const LOOKS = [
  { stride: STRIDE, colorScheme: "dark", viewport: { width: 375, height: 720 } },
  { stride: 5, colorScheme: "light", viewport: { width: 1280, height: 800 } },
] as const;

for (const { stride, ...look } of LOOKS) {
  test.describe(`${look.colorScheme}, ${look.viewport.width} px wide`, () => {
    test.use(look);

    test("no page has a serious finding or scrolls sideways", async ({ page, compare }) => {
      test.slow();
      const { id, runs } = await compare({
        algorithms: ["sha-256", "aes-128-ccm"],
        payloads: ["zigbee", "ipv6"],
        extension_sets: ["zkne+zknh"],
        timing_check: true,
      });
      const [a, b] = runs.map((run) => run.id);
      const asked = await page.request.post("/api/v1/advice?wait=60", {
        data: { workload: [{ algorithm: "sha-256" }], extensions: ["zknh"], synthesize: false },
      });
      const advice = (await asked.json()) as { id: string };
      // These are checked in both looks.
      const always = ["/advise?scenario=tls13", `/a/${advice.id}`];
      const paths = [
        "/",
        "/new?algorithms=sha-256&sets=zkne,zknh&styles=fast",
        "/new?algorithms=aes-128-ccm#message=xyz",
        ...["overview", "heatmap", "size", "pareto", "area"].map(
          (chart) => `/c/${id}?chart=${chart}`,
        ),
        ...["profile", "disassembly", "counters", "source", "provenance", "timing", "waveform"].map(
          (tab) => `/runs/${b}?tab=${tab}`,
        ),
        `/runs/${a}/vs/${b}`,
        "/explore",
        ...["algorithms", "extensions"].map((tab) => `/catalog?tab=${tab}`),
        ...["measurement", "area", "energy"].map((tab) => `/method?tab=${tab}`),
        "/studies",
        "/studies/thesis-hash-zigbee",
        "/elsewhere",
      ];
      for (const path of [...always, ...paths.filter((_, index) => index % stride === 0)]) {
        await page.goto(path, { waitUntil: "networkidle" });
        await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
        const { violations } = await new AxeBuilder({ page }).analyze();
        const serious = violations
          .filter(({ impact }) => impact === "serious" || impact === "critical")
          .map(
            (violation) =>
              `${violation.id}: ${violation.nodes[0]?.html} ${violation.nodes[0]?.failureSummary}`,
          );
        expect.soft(serious, path).toEqual([]);
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        expect.soft(width, path).toBeLessThanOrEqual(look.viewport.width);
      }
    });
  });
}
