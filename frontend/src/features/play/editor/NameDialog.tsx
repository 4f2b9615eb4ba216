import { Button, Group, Modal, TextInput } from "@mantine/core";
import { useSuspenseQuery } from "@tanstack/react-query";
import { useState } from "react";

import { cleanPath, pathProblem } from "../files";
import { playgroundQuery } from "../queries";

interface Props {
  /** The file to rename. Without it, one is added. */
  old?: string;
  taken: string[];
  onName: (path: string) => void;
  onClose: () => void;
}

export function NameDialog({ old, taken, onName, onClose }: Props) {
  const { data: rules } = useSuspenseQuery(playgroundQuery);
  const [typed, setTyped] = useState(old ?? "");
  const [wasTried, setWasTried] = useState(false);
  const others = taken.filter((path) => path !== old);
  const problem = pathProblem(cleanPath(typed), others, rules);
  return (
    <Modal
      opened
      title={old ? `Rename ${old}` : "Add a file"}
      onClose={onClose}
      returnFocus={false}
      closeButtonProps={{ "aria-label": "Close" }}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          setWasTried(true);
          if (!problem) onName(cleanPath(typed));
        }}
      >
        <TextInput
          label="Path"
          description="A source is built only if a manifest lists it under sources."
          placeholder="rounds.S"
          data-autofocus
          autoCapitalize="none"
          spellCheck={false}
          value={typed}
          error={wasTried && problem}
          onChange={(event) => setTyped(event.currentTarget.value)}
        />
        <Group justify="flex-end" mt="md">
          <Button type="submit">{old ? "Rename" : "Add"}</Button>
        </Group>
      </form>
    </Modal>
  );
}
