import { Button, PasswordInput, Stack } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";

import { api, unwrap } from "../../api/client";
import { sessionQuery } from "../../api/session";

export function TokenForm({ onSignedIn }: { onSignedIn: () => void }) {
  const queries = useQueryClient();
  const [token, setToken] = useState("");
  const signIn = useMutation({
    mutationFn: () => unwrap(api.POST("/api/v1/session", { body: { token } })),
    onSuccess: (session) => {
      queries.setQueryData(sessionQuery.queryKey, session);
      onSignedIn();
    },
  });
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        signIn.mutate();
      }}
    >
      <Stack>
        <PasswordInput
          label="Token"
          description="Whoever runs this server has it. This browser will remember it."
          autoComplete="current-password"
          data-autofocus
          value={token}
          error={signIn.error?.message}
          onChange={(event) => {
            setToken(event.currentTarget.value);
            signIn.reset();
          }}
        />
        <Button type="submit" disabled={!token.trim()} loading={signIn.isPending}>
          Continue
        </Button>
      </Stack>
    </form>
  );
}
