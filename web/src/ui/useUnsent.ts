import { useState } from "preact/hooks";
import { recall, remember } from "../device";

/** Words that were typed and not yet sent. They outlast their dialog, and a reload. */
export function useUnsent(storageKey: string) {
  const [, redraw] = useState({});
  function keep(words: string | undefined) {
    remember(storageKey, words);
    redraw({});
  }
  return [recall<string>(storageKey), keep] as const;
}
