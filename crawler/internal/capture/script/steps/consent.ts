// Answers a consent page with its most private choice. It never agrees to anything.

import { labelOf, select } from "../dom";
import { pattern } from "../recipe";
import { pressables } from "../usable/controls";
import { actionOf, addressOf, fieldsOf, posts, watchHandover } from "../world/handovers";
import { afterClick, waitForQuiet } from "../world/quiet";

/** Where the answer is to be sent, which the program does. Both are empty if a script has dealt with it. */
export interface Answer {
  url: string;
  /** The fields of a form that is posted. */
  form: string;
}

interface NavigateEvent extends Event {
  destination: { url: string; sameDocument: boolean };
  formData: FormData | null;
}

const refuses = pattern("refusesConsent");
const saves = pattern("savesChoices");
const longestLabel = 60;

function findChoice(): HTMLElement | undefined {
  const choices = [...new Set([...pressables(), ...select("a[href],input[type=submit]")])].filter(
    (choice) => labelOf(choice).length < longestLabel && !choice.querySelector("a,button,input"),
  );
  // A refusal that lies behind "more options" is as good as one that shows.
  const best = (says: (label: string) => boolean) => {
    const matching = choices.filter((choice) => says(labelOf(choice)));
    return matching.find((choice) => choice.checkVisibility()) ?? matching[0];
  };
  const refusal = best(refuses);
  const boxes = select<HTMLInputElement>("input[type=checkbox]:enabled");
  const radio = select<HTMLInputElement>("input[type=radio]").filter((input) =>
    [...(input.labels ?? [])].some((label) => refuses(labelOf(label))),
  );
  for (const input of [...boxes.filter((box) => box.checked), ...radio]) input.click();
  if (refusal || !(boxes.length || radio.length)) return refusal;
  return (
    best(saves) ?? (radio.length ? choices.findLast((choice) => choice.matches("form :is(button,input)")) : undefined)
  );
}

export async function refuseConsent(): Promise<Answer | undefined> {
  const choice = findChoice();
  if (!choice) return undefined;
  const answer: Answer = { url: "", form: "" };
  (window as { navigation?: EventTarget }).navigation?.addEventListener("navigate", (event) => {
    const { destination, formData } = event as NavigateEvent;
    if (!destination.sameDocument)
      Object.assign(answer, { url: destination.url, form: formData ? fieldsOf(formData) || "&" : "" });
  });
  const { form } = await watchHandover(() => {
    choice.click();
    return waitForQuiet(afterClick);
  });
  if (!form) return answer;
  return posts(form)
    ? { url: actionOf(form).href, form: fieldsOf(new FormData(form)) || "&" }
    : { url: addressOf(form), form: "" };
}
