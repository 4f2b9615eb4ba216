import type { Catalog, Result, RunSpec } from "../../api/types";
import { setKey, setName } from "../../shared/catalog/names";
import { listed } from "../../shared/values/format";

/** Null if the operation cannot say no. Runs stored before `accepted` have one of the other two. */
export const acceptance = (result: Result) =>
  result.accepted ?? result.tag_valid ?? result.key_valid;

export function rejection({ tag_valid, key_valid }: Result) {
  let cause = "The inputs are not valid";
  if (tag_valid === false) cause = "The tag is wrong";
  if (key_valid === false) cause = "The key fails the standard's check";
  return `${cause}. The firmware rightly rejected the inputs, and the figures are those of the rejection.`;
}

/** What a reader must know before quoting the run's figures. */
export function cautions(catalog: Catalog, spec: RunSpec, result: Result) {
  const algorithm = catalog.algorithms.find(({ id }) => id === spec.algorithm);
  const unused = result.unused_extensions.map((id) => setName(catalog, setKey([id])));
  const sentences = [];
  if (!result.verified) {
    sentences.push(
      "Unverified: nothing checked what the function computed. Code is that of the functions that ran, and static data that of the whole file.",
      ...(result.notes ?? []),
    );
  }
  if (acceptance(result) === false) sentences.push(rejection(result));
  if (unused.length) {
    const were = unused.length > 1 ? "were" : "was";
    sentences.push(`${listed(unused)} ${were} enabled but never executed.`);
  }
  if (algorithm?.caution)
    sentences.push(`${algorithm.name} is ${algorithm.status}. ${algorithm.caution}`);
  return sentences;
}
