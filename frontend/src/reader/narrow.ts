import { MediaQuery } from "svelte/reactivity";

/** Too narrow for a sidebar beside the page, or for every button. */
export const narrow = new MediaQuery("max-width: 720px");
