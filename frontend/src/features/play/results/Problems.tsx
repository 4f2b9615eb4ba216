import { Alert, Anchor, Loader, Text } from "@mantine/core";
import { CircleAlert, CircleCheck, CircleX, TriangleAlert } from "lucide-react";

import { count } from "../../../shared/values/format";
import type { Spot } from "../editor/CodeEditor";
import type { Diagnostic, StoredSources, Trial } from "../queries";

const placeOf = ({ file, line }: Diagnostic) => [file, line].filter(Boolean).join(":");

/** Those of the manifests, the user's runs and the check, each once, and the errors first. */
export function diagnosticsOf(stored?: StoredSources, trial?: Trial) {
  const all = [
    ...(stored?.diagnostics ?? []),
    ...(trial?.check?.steps.flatMap(({ diagnostics = [] }) => diagnostics) ?? []),
    ...(trial?.rows.flatMap(({ role, diagnostics }) => (role === "yours" ? diagnostics : [])) ??
      []),
  ];
  const once = new Map<string, Diagnostic>();
  for (const each of all) {
    const key = `${placeOf(each)} ${each.message}`;
    if (once.get(key)?.severity !== "error") once.set(key, each);
  }
  const rank = ({ severity }: Diagnostic) => Number(severity === "warning");
  return [...once.values()].toSorted((a, b) => rank(a) - rank(b));
}

interface Props {
  diagnostics: Diagnostic[];
  onOpen: (spot: Spot) => void;
}

export function Problems({ diagnostics, onOpen }: Props) {
  if (!diagnostics.length) return null;
  const errors = diagnostics.filter(({ severity }) => severity !== "warning").length;
  const warnings = diagnostics.length - errors;
  const title = [errors && count(errors, "error"), warnings && count(warnings, "warning")];
  return (
    <Alert
      color={errors ? "red" : "yellow"}
      icon={errors ? <CircleAlert size={18} /> : <TriangleAlert size={18} />}
      p="sm"
    >
      <b>{title.filter(Boolean).join(" and ")}</b>
      <ul className="problems" aria-label="Problems" tabIndex={0}>
        {diagnostics.map((each, index) => (
          <li key={index}>
            {each.file && (
              <Anchor
                component="button"
                className="mono"
                c="inherit"
                underline="always"
                onClick={() => onOpen({ ...each })}
              >
                {placeOf(each)}
              </Anchor>
            )}{" "}
            {errors > 0 && each.severity === "warning" && "Warning: "}
            {each.message}
          </li>
        ))}
      </ul>
    </Alert>
  );
}

const PASSED = (
  <CircleCheck size={15} color="var(--mantine-color-teal-7)" role="img" aria-label="Passed" />
);
const FAILED = (
  <CircleX size={15} color="var(--mantine-color-error)" role="img" aria-label="Failed" />
);

export function CheckSteps({ check }: { check: NonNullable<Trial["check"]> }) {
  const { status, steps, error } = check;
  const failed = steps.filter(({ ok }) => !ok).length;
  const soFar = `${count(steps.length - failed, "check")} passed${failed ? ` and ${failed} failed` : ""}`;
  const [icon, summary] = {
    queued: [<Loader size={14} />, "The checks are queued"],
    running: [<Loader size={14} />, steps.length ? `Checking: ${soFar}` : "Checking"],
    succeeded: failed ? [FAILED, soFar] : [PASSED, `All ${soFar}`],
    failed: [FAILED, `The checks did not finish. ${error}`],
    cancelled: [null, `The checks were stopped: ${soFar}`],
  }[status];
  return (
    <details className="check-steps">
      <summary>
        {icon} <span role="status">{summary}</span>
      </summary>
      <ul aria-label="Checks">
        {steps.map(({ name, ok, text }, index) => (
          <li key={index}>
            {ok ? PASSED : FAILED}
            <span>
              {name}
              <Text span inherit c="dimmed">
                {text && `: ${text}`}
              </Text>
            </span>
          </li>
        ))}
      </ul>
    </details>
  );
}
