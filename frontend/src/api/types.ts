import type { components } from "./schema";

type Schemas = components["schemas"];

export type Algorithm = Schemas["AlgorithmEntry"];
export type AreaReport = Schemas["AreaReport"];
export type CallNode = Schemas["CallNode"];
export type Catalog = Schemas["Listing"];
export type Comparison = Schemas["Comparison"];
export type EnergyModel = Schemas["EnergyModel"];
export type Extension = Schemas["ExtensionEntry"];
export type FunctionProfile = Schemas["FunctionProfile"];
export type Instruction = Schemas["Line"];
export type Matrix = Schemas["Matrix-Input"];
export type MemoryChoice = RunSpec["memory_system"];
export type MemoryValues = Required<Schemas["MemorySystem"]>;
export type Operation = Schemas["OperationEntry"];
export type Payload = RunSpec["payload"];
export type Plan = Schemas["Plan"];
export type Problem = Schemas["Problem"];
export type Profile = Schemas["Profile"];
export type Result = Schemas["Result"];
export type Run = Schemas["Run"];
export type RunRequest = Schemas["RunRequest"];
export type RunSpec = Schemas["RunSpec"];
export type Size = Schemas["Size"];
export type SkippedCell = Schemas["SkippedCell"];
export type SourceLine = Schemas["SourceLine"];
export type Technology = Schemas["Technology"];
export type TimingCheck = Schemas["TimingCheck"];
export type StudyReport = Schemas["StudyReport"];

export const isFinished = (run: Run) => run.status !== "queued" && run.status !== "running";
