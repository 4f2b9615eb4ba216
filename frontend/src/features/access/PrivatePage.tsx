import { Paper, Text, Title } from "@mantine/core";

import { TokenForm } from "./TokenForm";

/** Stands in for every page of a private server, at the same address, until the token is given. */
export default function PrivatePage() {
  return (
    <Paper maw={440} mx="auto" mt={64}>
      <Title>This server is private</Title>
      <Text c="dimmed" my="sm">
        Its results can be read only with its token.
      </Text>
      <TokenForm onSignedIn={() => location.reload()} />
    </Paper>
  );
}
