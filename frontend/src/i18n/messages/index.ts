import type { Message } from "../translate";
import choosing from "./choosing";
import connection from "./connection";
import exporting from "./export";
import finding from "./finding";
import general from "./general";
import groups from "./groups";
import history from "./history";
import library from "./library";
import missing from "./missing";
import reading from "./reading";
import rescue from "./rescue";
import saving from "./saving";
import settings from "./settings";
import sharing from "./sharing";
import site from "./site";

export const messages = {
  ...choosing,
  ...connection,
  ...exporting,
  ...finding,
  ...general,
  ...groups,
  ...history,
  ...library,
  ...missing,
  ...reading,
  ...rescue,
  ...saving,
  ...settings,
  ...sharing,
  ...site,
} satisfies Record<string, Message>;

export type MessageKey = keyof typeof messages;
