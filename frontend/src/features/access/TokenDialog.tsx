import { Modal, Text } from "@mantine/core";

import { tokenPrompt } from "../../api/tokenPrompt";
import { TokenForm } from "./TokenForm";

export default function TokenDialog() {
  return (
    <Modal
      opened
      onClose={() => tokenPrompt.close(false)}
      title="Enter this server's token"
      closeButtonProps={{ "aria-label": "Close" }}
    >
      <Text size="sm" mb="sm">
        Submitting and cancelling runs need it.
      </Text>
      <TokenForm onSignedIn={() => tokenPrompt.close(true)} />
    </Modal>
  );
}
