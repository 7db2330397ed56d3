// The messages that the app and a saved page exchange by postMessage.
// The page accepts only its parent at the app's origin. The app must check `event.source` and `event.origin` likewise,
// and treat every string as a site's own text.

/** Names a passage by its words and those around it. */
export interface Anchor {
  text: string;
  before: string;
  after: string;
  /** How far through the page's text it stood, from 0 to 1. It decides between equal passages. */
  depth?: number;
  /** How far down the window it stood, from 0 to 1, if it is a place to read from. */
  height?: number;
  /** The pages that links had opened in frames, the largest first. */
  frames?: FramedPage[];
}

export interface FramedPage {
  frame: number;
  url: string;
}

/** A place in a page. `scroll` runs from 0 to 1, and serves when the anchor's text is gone. */
export interface Spot {
  scroll: number;
  anchor?: Anchor;
}

export interface PageMark extends Spot {
  id: number;
  kind: "bookmark" | "highlight";
  note: string;
}

export interface Selected {
  anchor: Anchor;
  /** Where to offer a highlight, in the frame's pixels. Absent when Find made the selection. */
  at?: { x: number; y: number };
}

export interface Heading {
  level: number;
  text: string;
  /** For `goTo`. A heading without an id of its own is given one. */
  id: string;
}

/** The page is ready for messages. `address` is the original one, with its fragment. */
export interface Loaded {
  type: "loaded";
  address: string;
  title: string;
  headings: Heading[];
  /** False on the page that explains an address that was not saved. */
  saved: boolean;
}

/** Sent when the page has scrolled or the selection has changed, and in answer to `report`. */
export interface Status {
  type: "status";
  spot: Spot;
  /** The id of the last heading passed, or empty. */
  heading: string;
  /** The bookmark at this place. */
  bookmark?: number;
  selected?: Selected;
}

/** A link within the page was followed, and the page has scrolled there. It adds nothing to the browser's history. */
export interface Jumped {
  type: "jumped";
  address: string;
  /** Where the page was before, for going back. */
  from: Spot;
}

/** A link that leaves the page was clicked, saved or not. The page stays: the app decides what to show. */
export interface Navigate {
  type: "navigate";
  /** The original http or https address, with its fragment. */
  address: string;
}

/** A link for another program, such as mailto: or tel:, was clicked. */
export interface Outside {
  type: "outside";
  address: string;
}

/** A link that saves a file was clicked. `address` is one of the reader's, or a data: address. */
export interface SaveFile {
  type: "saveFile";
  address: string;
  name: string;
}

/** The site's own search form was submitted. */
export interface Search {
  type: "search";
  query: string;
}

/** A shortcut with Ctrl, Cmd or Alt, or Escape, F3 or F6, was pressed in the page. */
export interface Key {
  type: "key";
  key: string;
  code: string;
  ctrlKey: boolean;
  metaKey: boolean;
  altKey: boolean;
  shiftKey: boolean;
}

/** The answer to `find`. `current` counts from 1, and is 0 when nothing matches. */
export interface Found {
  type: "found";
  count: number;
  current: number;
}

/** The answer to `marks`, and sent again when more text arrives: the highlights whose text is not in the page. */
export interface Marked {
  type: "marked";
  lost: number[];
}

/** A highlight was clicked. */
export interface Chose {
  type: "chose";
  mark: number;
}

export type PageMessage =
  Loaded | Status | Jumped | Navigate | Outside | Search | Key | Found | Marked | Chose | SaveFile;

/** New text starts at the first match in view. The same text moves by `step`. Empty text clears. */
export interface Find {
  type: "find";
  text: string;
  step: -1 | 0 | 1;
  /** On clearing, leaves the current match selected. */
  select?: boolean;
}

/** Marks a search's terms. */
export interface Terms {
  type: "terms";
  terms: string[];
}

/** Goes to a fragment, else the anchor, else `scroll`, else the first marked term. */
export interface GoTo extends Partial<Spot> {
  type: "goTo";
  /** Without "#". */
  fragment?: string;
}

export interface ShowMarks {
  type: "marks";
  marks: PageMark[];
}

export interface Zoom {
  type: "zoom";
  factor: number;
}

export type AppMessage = Find | Terms | GoTo | ShowMarks | Zoom | { type: "unselect" | "report" | "print" };
