import type { Result } from "../../api/types";

/** Equal for runs from the same built-in sources and tools: `tools_of` in schema/values/digest.py. */
export const toolsOf = ({ provenance }: Result) => provenance.environment_digest.slice(0, 48);
