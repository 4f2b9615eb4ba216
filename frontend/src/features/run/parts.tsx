import "./run.css";

import { type CSSProperties, type ReactNode } from "react";

import { useCatalog } from "../../api/queries";
import type { Catalog, RunSpec } from "../../api/types";
import { setColor } from "../../shared/ui/colors";
import { compilerName, hostName, setKey } from "../../shared/catalog/names";

/** Gives the flame graph and the bars within it the colour of the run's ISE set. */
export function InSetColor({ spec, children }: { spec: RunSpec; children: ReactNode }) {
  const style = { "--set": setColor(useCatalog(), setKey(spec.extensions)), minWidth: 0 };
  return <div style={style}>{children}</div>;
}

export function ShareBar({ share }: { share: number }) {
  return <span className="share" style={{ "--share": `${100 * share}%` } as CSSProperties} />;
}

function inputsOf({ inputs, seed }: RunSpec) {
  const given = Object.keys(inputs);
  return given.length
    ? `with given ${given.join(", ")}${seed ? ` and seed ${seed}` : ""}`
    : `inputs from seed ${seed}`;
}

export const settingsOf = (catalog: Catalog, spec: RunSpec) =>
  spec.binary
    ? `a user's own ELF file, on ${hostName(catalog, spec)}`
    : `${spec.implementation} style at -${spec.optimization}${spec.compiler ? ` by ${compilerName(catalog, spec.compiler)}` : ""}, on ${hostName(catalog, spec)}, ${inputsOf(spec)}`;
