import type { Message } from "../translate";
import exporting from "./export";
import finding from "./finding";
import general from "./general";
import library from "./library";
import reading from "./reading";
import saving from "./saving";
import settings from "./settings";
import site from "./site";

export const messages = {
  ...exporting,
  ...finding,
  ...general,
  ...library,
  ...reading,
  ...saving,
  ...settings,
  ...site,
} satisfies Record<string, Message>;

export type MessageKey = keyof typeof messages;
