export type {
  Anchor,
  AppMessage,
  Found,
  Heading,
  PageMessage,
  Selected,
  Spot,
} from "../../../backend/internal/reader/script/protocol";
