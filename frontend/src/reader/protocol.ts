export type { AppMessage, Found, Heading, PageMessage } from "../../../backend/internal/reader/script/protocol";
