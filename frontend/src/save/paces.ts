import { t } from "../i18n/index.svelte";

export const paces = () =>
  [
    ["gentle", t("paceGentle")],
    ["normal", t("paceNormal")],
    ["fast", t("paceFast")],
  ] as const;
