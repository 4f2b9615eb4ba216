import type { components } from "../../api/schema";

type Schemas = components["schemas"];

export type Advice = Schemas["Advice"];
export type AdviceRequest = Schemas["AdviceRequest-Input"];
export type Candidate = Schemas["Candidate"];
export type Item = AdviceRequest["workload"][number];
export type Platform = Exclude<NonNullable<AdviceRequest["platforms"]>[number], string>;
export type Scenario = Schemas["Scenario"];

export type Goal = "cycles" | "energy";

export const GOALS: { value: Goal; label: string }[] = [
  { value: "cycles", label: "Fewest cycles" },
  { value: "energy", label: "Least energy" },
];

export const GAIN_NAMES: Record<Goal, string> = { cycles: "Speed-up", energy: "Energy gain" };
