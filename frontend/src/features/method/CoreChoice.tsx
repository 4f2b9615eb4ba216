import { Chip, Group } from "@mantine/core";

import { useCatalog } from "../../api/queries";
import { useUrlState } from "../../shared/browser/useUrlState";
import { DEFAULT_CORE } from "../../shared/catalog/names";

const DEFAULTS = { core: "" };

/** The core that the link names, or else the default one. */
export function useChosenCore() {
  const { cores } = useCatalog();
  const [state] = useUrlState(DEFAULTS);
  return cores.some(({ id }) => id === state.core) ? state.core : DEFAULT_CORE;
}

export function CoreChoice() {
  const { cores } = useCatalog();
  const [, update] = useUrlState(DEFAULTS);
  return (
    <Chip.Group multiple={false} value={useChosenCore()} onChange={(core) => update({ core })}>
      <Group role="radiogroup" aria-label="Core" gap="xs">
        {cores.map(({ id, name }) => (
          <Chip key={id} name="core" value={id}>
            {name}
          </Chip>
        ))}
      </Group>
    </Chip.Group>
  );
}
