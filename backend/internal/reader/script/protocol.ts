// The messages that the app and a saved page exchange by postMessage.
// The page accepts only its parent at the app's origin. The app must check `event.source` and `event.origin` likewise,
// and treat every string as a site's own text.

export interface Heading {
  level: number;
  text: string;
  /** For `scrollTo`. A heading without an id of its own is given one. */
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

/** `fraction` runs from 0 to 1. `heading` is the id of the last heading passed, or empty. */
export interface Scrolled {
  type: "scrolled";
  fraction: number;
  heading: string;
}

/** A link within the page was followed, and the page has scrolled there. It adds nothing to the browser's history. */
export interface Jumped {
  type: "jumped";
  address: string;
  /** Where the page was before, for going back. */
  fromFraction: number;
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

export type PageMessage = Loaded | Scrolled | Jumped | Navigate | Outside | SaveFile | Search | Key | Found;

/** New text starts at the first match in view. The same text moves by `step`. Empty text clears. */
export interface Find {
  type: "find";
  text: string;
  step: -1 | 0 | 1;
}

/** Marks a search's terms, and scrolls to the first at or after the fragment unless `scroll` is false. */
export interface Highlight {
  type: "highlight";
  terms: string[];
  scroll?: boolean;
}

export interface ScrollTo {
  type: "scrollTo";
  fraction?: number;
  /** Without "#". */
  fragment?: string;
}

export interface Zoom {
  type: "zoom";
  factor: number;
}

export type AppMessage = Find | Highlight | ScrollTo | Zoom;
