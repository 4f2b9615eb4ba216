import type { Algorithm, Catalog } from "../../api/types";
import { everySet, inUsualOrder } from "../catalog/algorithms";
import { distinct } from "../values/collections";
import { setKey, SOFTWARE } from "../catalog/names";

const SOFTWARE_COLOR = "#8d95a3";

/** Okabe and Ito's colours for colour-blind readers, then some of Paul Tol's, then further hues. */
// prettier-ignore
const PALETTE = [
  "#0072B2", "#009E73", "#E69F00", "#CC79A7", "#D55E00", "#56B4E9", "#999933",
  "#AA4499", "#44AA99", "#CC6677", "#6F63BB", "#A6761D", "#117733", "#C9B200",
  "#B03060", "#E7298A", "#7FA650", "#9C6ADE", "#E8846B", "#2F8F9D",
];

/** These take their colours first, so that a new extension does not recolour a published chart. */
// prettier-ignore
const FIRST = [
  "zbkb", "zbkc", "zbkx", "zknd", "zkne", "zknh", "zksed", "zksh", "xaesv1", "xaesv1-small", "xaesv2",
  "xaesv2-small", "xaesv5", "xaesv5-small", "xascon", "xgf128", "xkyber", "xsboxaddr",
];

const assigned = new WeakMap<Catalog, (key: string) => number | undefined>();

/** Algorithms list the same sets for many styles and cores, and this is read before a page shows. */
const ownSets = (algorithm: Algorithm) => [
  ...new Map(everySet(algorithm).map((set) => [set.join(), set])).values(),
];

/** The single extensions, ratified ones first, then the sets that some algorithm has code for. */
export function knownSets(catalog: Catalog, byAlgorithm = catalog.algorithms.map(ownSets)) {
  const singles = catalog.extensions.map(({ id }) => [id]);
  const sets = new Map(byAlgorithm.flat().map((set) => [set.join(), set]));
  return distinct(
    [singles, [...sets.values()]].flatMap((list) => inUsualOrder(catalog, list).map(setKey)),
  );
}

/**
 * There are more sets than colours that can be told apart. Each takes the colour that is rarest
 * among those it is likely to be charted with: the sets of the same algorithms.
 */
function assigner(catalog: Catalog) {
  const byAlgorithm = catalog.algorithms.map(ownSets);
  const circles = [
    new Set(catalog.extensions.map(({ id }) => id)),
    ...byAlgorithm.map((sets) => new Set(sets.map(setKey))),
  ];
  const sets = knownSets(catalog, byAlgorithm);
  const known = distinct([...FIRST.filter((id) => sets.includes(id)), ...sets]);
  const colors: number[] = [];
  return (key: string) => {
    const wanted = known.indexOf(key);
    // A set's colour depends only on those before it.
    for (const set of known.slice(colors.length, wanted + 1)) {
      const own = circles.filter((circle) => circle.has(set));
      const uses = PALETTE.map(() => 0);
      for (const color of colors) uses[color]! += 1;
      // A clash with an early set weighs most, since those are charted most.
      for (const [rank, color] of colors.entries()) {
        if (own.some((circle) => circle.has(known[rank]!))) uses[color]! += 1e9 / (rank + 1) ** 4;
      }
      colors.push(uses.indexOf(Math.min(...uses)));
    }
    return colors[wanted];
  };
}

/** Depends on the set and the catalog alone, so a set has one colour on every page. */
export function setColor(catalog: Catalog, key: string) {
  if (key === SOFTWARE) return SOFTWARE_COLOR;
  if (!assigned.has(catalog)) assigned.set(catalog, assigner(catalog));
  const hash = [...key].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);
  // The last colours are the least used.
  return PALETTE[assigned.get(catalog)!(key) ?? PALETTE.length - 1 - (hash % 6)]!;
}

/** For the parts of a whole, such as hashing and arithmetic. The last is for `other`. */
export const partColor = (name: string, index: number) =>
  name.endsWith("other") ? SOFTWARE_COLOR : PALETTE[index % PALETTE.length]!;
