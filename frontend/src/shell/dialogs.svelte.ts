type Open =
  | { kind: "search"; query?: string }
  | { kind: "import" | "removed" }
  | { kind: "share"; suggested?: string }
  | { kind: "export" | "rename" | "choices"; site: string }
  | { kind: "signIn"; site: string; closedFor?: string };

/** The dialogs that can be opened from more than one screen. */
export const dialogs = $state<{ open?: Open }>({});

export const closeDialog = () => (dialogs.open = undefined);
