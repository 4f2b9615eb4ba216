/** Whether the dialog for the token is open. Requests that need the token wait for it to close. */

let open: { closed: Promise<boolean>; close: (signedIn: boolean) => void } | undefined;
const listeners = new Set<() => void>();

const notify = () => listeners.forEach((listener) => listener());

export const tokenPrompt = {
  isOpen: () => open !== undefined,

  subscribe: (listener: () => void) => {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  },

  /** Resolves to whether the user has signed in. */
  ask: () => {
    if (!open) {
      let close!: (signedIn: boolean) => void;
      const closed = new Promise<boolean>((resolve) => (close = resolve));
      open = { closed, close };
      notify();
    }
    return open.closed;
  },

  close: (signedIn: boolean) => {
    open?.close(signedIn);
    open = undefined;
    notify();
  },
};
