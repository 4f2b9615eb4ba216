import type { Catalog } from "../api/types";
import { distinct } from "./collections";
import { setKey, SOFTWARE } from "./names";

const SOFTWARE_COLOR = "#8d95a3";

/** Okabe and Ito's colours for colour-blind readers, then some of Paul Tol's. */
// prettier-ignore
const PALETTE = [
  "#CC79A7", "#E69F00", "#0072B2", "#009E73", "#D55E00", "#56B4E9", "#999933",
  "#AA4499", "#44AA99", "#CC6677", "#6F63BB", "#A6761D",
];

const ranks = new WeakMap<Catalog, string[]>();

/** The single extensions, then the combinations that some algorithm has code for. */
export function knownSets(catalog: Catalog) {
  let sets = ranks.get(catalog);
  if (!sets) {
    const styles = catalog.algorithms.flatMap((algorithm) => algorithm.implementations);
    const useful = styles.flatMap((style) => style.extension_sets.map(setKey)).sort();
    sets = distinct([...catalog.extensions.map(({ id }) => id), ...useful]);
    ranks.set(catalog, sets);
  }
  return sets;
}

/** Depends on the set and the catalog alone, so a set has one colour on every page. */
export function setColor(catalog: Catalog, key: string) {
  if (key === SOFTWARE) return SOFTWARE_COLOR;
  const known = knownSets(catalog);
  const hash = [...key].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);
  const spare = Math.max(PALETTE.length - known.length, 1);
  const rank = known.includes(key) ? known.indexOf(key) : known.length + (hash % spare);
  return PALETTE[rank % PALETTE.length]!;
}
