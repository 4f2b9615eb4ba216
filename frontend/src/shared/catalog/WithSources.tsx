import { Alert, Anchor } from "@mantine/core";
import { FlaskConical } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { Link } from "react-router";

import { SourcesContext } from "../../api/queries";
import type { Run } from "../../api/types";
import { distinct } from "../values/collections";

/** Within it, the catalog and the areas also have the plug-in of these stored sources. */
export function WithSources({ id, children }: { id?: string | null; children: ReactNode }) {
  return <SourcesContext value={id || undefined}>{children}</SourcesContext>;
}

/** The ids of the users' sources in these runs. */
export const sourcesIn = (runs: Run[]) => distinct(runs.flatMap(({ spec }) => spec.sources ?? []));

export function SourcesLink({ id }: { id: string }) {
  return (
    <Anchor component={Link} to={`/play/${id}`} inherit underline="always">
      version {id.slice(0, 8)}
    </Anchor>
  );
}

/** Says whose sources made these runs, if a user's did, and whether the oracle was theirs too. */
export function SourcesNotice({ runs }: { runs: Run[] }) {
  // A run that failed has only its spec to say so.
  const theirs = runs.filter(({ spec, result }) =>
    result ? result.provenance.user_sources : spec.sources,
  );
  if (!theirs.length) return null;
  const unchecked = theirs.filter(({ result }) => result?.provenance.user_oracle).length;
  const [all, one] = [theirs.length === runs.length, theirs.length === 1];
  let subject = `${theirs.length} of these runs ${one ? "was" : "were"}`;
  if (all) subject = one ? "This run was" : "These runs were";
  return (
    <Alert color={unchecked ? "yellow" : "indigo"} icon={<FlaskConical size={18} />} role="note">
      {subject} built from a user's sources, which are no part of ISEbench:{" "}
      {sourcesIn(theirs).map((id, index) => (
        <Fragment key={id}>
          {index > 0 && ", "}
          <SourcesLink id={id} />
        </Fragment>
      ))}
      .{" "}
      {unchecked > 0 && (
        <b>
          {unchecked < theirs.length ? `In ${unchecked} of them the` : "The"} oracle was that user's
          too, so nothing independent has verified the outputs.
        </b>
      )}
    </Alert>
  );
}
