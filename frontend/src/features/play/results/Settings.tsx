import { NativeSelect } from "@mantine/core";

import { useCatalog } from "../../../api/queries";
import { DEFAULT_COMPILER, DEFAULT_CORE } from "../../../shared/catalog/names";
import { IDEAL } from "../../../shared/platform/memory";
import type { Subject, Trial } from "../queries";
import type { Settings } from "../usePlay";

interface Props {
  settings: Settings;
  /** Without one, the sources' algorithms are not known yet. */
  trial?: Trial;
  disabled: boolean;
  onChange: (changes: Partial<Settings>) => void;
}

const keyOf = ({ algorithm, operation, implementation }: Subject) =>
  `${algorithm} ${operation} ${implementation}`;

/** What the sources are measured on. Each change measures them again. */
export function SettingsBar({ settings, trial, disabled, onChange }: Props) {
  const catalog = useCatalog();
  const { subject, subjects = [] } = trial ?? {};
  const select = (
    label: string,
    name: keyof Settings,
    usual: string,
    entries: { id: string; name: string }[],
  ) => {
    const value = settings[name] || usual;
    // A link may have a size of its own, or a flash of its own.
    const all = entries.some(({ id }) => id === value)
      ? entries
      : [...entries, { id: value, name: value }];
    return (
      <NativeSelect
        {...{ label, value, disabled }}
        size="xs"
        data={all.map(({ id, name }) => ({ value: id, label: name }))}
        onChange={({ currentTarget: { value } }) =>
          onChange({ [name]: value === usual ? "" : value })
        }
      />
    );
  };
  const pickSubject = (key: string) => {
    const { algorithm, operation, implementation, takes_payload } = subjects.find(
      (each) => keyOf(each) === key,
    )!;
    onChange({
      algorithm,
      operation,
      style: implementation,
      ...(!takes_payload && { payload: "" }),
    });
  };
  const asked = `${settings.algorithm} ${settings.operation} ${settings.style}`;
  return (
    <div className="play-settings">
      {subject && (
        <NativeSelect
          label="Algorithm and style"
          size="xs"
          className="wide"
          disabled={disabled}
          data={subjects.map((each) => ({
            value: keyOf(each),
            label: `${each.algorithm_name} ${each.operation}, ${each.implementation}`,
          }))}
          value={subjects.some((each) => keyOf(each) === asked) ? asked : keyOf(subject)}
          onChange={(event) => pickSubject(event.currentTarget.value)}
        />
      )}
      {(subject?.takes_payload || settings.payload) &&
        select("Payload", "payload", "zigbee", catalog.payloads)}
      {select("Core", "core", DEFAULT_CORE, catalog.cores)}
      {select("Memory system", "memory", IDEAL, catalog.memory_systems)}
      {select("Compiler", "compiler", DEFAULT_COMPILER, catalog.compilers)}
    </div>
  );
}
