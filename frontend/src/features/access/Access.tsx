import { ActionIcon } from "@mantine/core";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { KeyRound, LogOut } from "lucide-react";
import { lazy, type ReactNode, Suspense, useSyncExternalStore } from "react";

import { api, unwrap } from "../../api/client";
import { sessionQuery } from "../../api/session";
import { tokenPrompt } from "../../api/tokenPrompt";

// Most servers have no token, and their readers never load these.
const TokenDialog = lazy(() => import("./TokenDialog"));
const PrivatePage = lazy(() => import("./PrivatePage"));

/** The page, unless the server is private, and the dialog that asks for the token. */
export function Guarded({ children }: { children: ReactNode }) {
  const { data: session } = useQuery(sessionQuery);
  const asking = useSyncExternalStore(tokenPrompt.subscribe, tokenPrompt.isOpen);
  return (
    <>
      {session?.private && !session.signed_in ? <PrivatePage /> : children}
      <Suspense>{asking && <TokenDialog />}</Suspense>
    </>
  );
}

export function TokenButton() {
  const queries = useQueryClient();
  const { data: session } = useQuery(sessionQuery);
  const signOut = useMutation({
    mutationFn: () => unwrap(api.DELETE("/api/v1/session")),
    onSuccess: (ended) => queries.setQueryData(sessionQuery.queryKey, ended),
  });
  if (!session?.token_required || (session.private && !session.signed_in)) return null;
  const label = session.signed_in ? "Forget the token" : "Enter the token";
  return (
    <ActionIcon
      variant="default"
      size="lg"
      aria-label={label}
      title={label}
      onClick={() => (session.signed_in ? signOut.mutate() : void tokenPrompt.ask())}
    >
      {session.signed_in ? <LogOut size={17} /> : <KeyRound size={17} />}
    </ActionIcon>
  );
}
