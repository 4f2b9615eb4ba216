/** A new comparison opens in a real process. A link without that keeps its runs' stored profile. */
import { useCatalog, useOpenComparison } from "../../api/queries";
import type { Catalog, Comparison } from "../../api/types";
import { firstProcess, pricingQuery } from "./prices";

/** `view` with the process, if that prices some run, and loses none that the default prices. */
export function inFirstProcess(catalog: Catalog, { runs }: Comparison, view = "") {
  const process = firstProcess(catalog);
  if (!process || pricingQuery(view)) return view;
  const modelled = runs.filter(({ spec, result }) =>
    result ? result.energy.core_pj !== null : process.cores.includes(spec.core),
  );
  if (!modelled.length || modelled.some(({ result }) => result && !result.processes[process.id]))
    return view;
  const query = new URLSearchParams(view);
  query.set("technology", process.id);
  return String(query);
}

export function useNewComparison<Input>(create: (input: Input) => Promise<Comparison>, view = "") {
  const catalog = useCatalog();
  return useOpenComparison(create, (comparison) => inFirstProcess(catalog, comparison, view));
}
