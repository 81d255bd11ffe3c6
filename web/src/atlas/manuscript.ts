import { useState } from "preact/hooks";
import { recall, remember } from "../device";
import { newRequest } from "../forms/draft";
import type { Kind, Opened, Piece, Prompt } from "./shapes";

/** A page as it is being written. */
export interface Manuscript {
  kind: Kind;
  name: string;
  within: string;
  secret: boolean;
  pieces: (Piece & { key: string })[];
  /** That of the page which it was started from. */
  version?: number | undefined;
  /** The same until the next change, so that a double tap saves once. */
  request: string;
}

const keyed = (piece: Piece) => ({ ...piece, key: newRequest() });
export const blank = ({ label, secret }: Pick<Prompt, "label" | "secret">) =>
  keyed({ label, text: "", secret });

export function fromPage({ page, pieces, version }: Opened): Manuscript {
  const { kind, name, within = "", secret = false } = page;
  return { kind, name, within, secret, pieces: pieces.map(keyed), version, request: newRequest() };
}

export function fromGuide(kind: Kind, within: string, name: string, guide: Prompt[]): Manuscript {
  const pieces = guide.filter(({ later }) => !later).map(blank);
  return { kind, name, within, secret: false, pieces, request: newRequest() };
}

/** It outlasts a reload, and a look at another page, until it is saved or cancelled. */
export function useManuscript(shelf: string, start: () => Manuscript) {
  const [manuscript, set] = useState(() => recall<Manuscript>(shelf) ?? start());
  function amend(change: Partial<Manuscript>) {
    const amended = { ...manuscript, ...change, request: newRequest() };
    remember(shelf, amended);
    set(amended);
  }
  return { manuscript, amend, discard: () => remember(shelf, undefined) };
}
