import { api, attempt } from "../api/client";
import { dialogs } from "../shell/dialogs.svelte";

export const openShare = (site?: string) => (dialogs.open = { kind: "share", suggested: site });

export const stopSharing = () => attempt(api.DELETE("/api/share"));
