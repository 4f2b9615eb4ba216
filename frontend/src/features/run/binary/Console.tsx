import { Code, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import { api, unwrap } from "../../../api/client";
import type { Run } from "../../../api/types";
import { Section } from "../../../shared/ui/Layout";
import { Failure } from "../../../shared/ui/States";

const NAME = "console.txt";

/** What a binary printed. A run that failed before it started has no console. */
export function Console({ run }: { run: Run }) {
  const params = { path: { id: run.id, name: NAME } };
  const enabled = run.artifacts.includes(NAME);
  const { data, error } = useQuery({
    queryKey: ["artifact", run.id, NAME],
    queryFn: async () => {
      const reply = await api.GET("/api/v1/runs/{id}/artifacts/{name}", {
        params,
        parseAs: "text",
      });
      return reply.response.ok ? (reply.data ?? "") : unwrap(Promise.resolve(reply));
    },
    enabled,
    staleTime: Infinity,
  });
  if (!enabled) return null;
  return (
    <Section title="Console" subtitle="What the program stored to 0x20000, up to 64 KiB.">
      <Failure error={error} />
      {data && (
        <Code block mah={480} tabIndex={0} style={{ overflow: "auto" }}>
          {data}
        </Code>
      )}
      {data === "" && (
        <Text size="sm" c="dimmed">
          The program printed nothing.
        </Text>
      )}
    </Section>
  );
}
