import { useState } from "preact/hooks";
import { recall, remember } from "../device";
import { newRequest } from "../table/draft";
import type { Kind, OpenedPage, Piece, Prompt } from "../wire/types";

export interface PieceDraft extends Piece {
  key: string;
  /** The piece that it was started from, and its place. */
  origin?: Piece & { at: number };
}

/** A page as it is being written. */
export interface PageDraft {
  kind: Kind;
  name: string;
  within: string;
  secret: boolean;
  pieces: PieceDraft[];
  /** The versions of the page that it was started from. */
  wording?: number | undefined;
  version?: number | undefined;
  /** The request id. It is the same until the next change, so that a double tap saves once. */
  request: string;
}

const keyed = (piece: Piece) => ({ ...piece, key: newRequest() });
export const blank = ({ label, secret }: Pick<Prompt, "label" | "secret">) =>
  keyed({ label, text: "", secret });

export function fromPage({ page, pieces, version, wording }: OpenedPage): PageDraft {
  const { kind, name, within = "", secret = false } = page;
  const drafts = pieces.map((piece, at) => ({ ...keyed(piece), origin: { ...piece, at } }));
  return { kind, name, within, secret, pieces: drafts, version, wording, request: newRequest() };
}

/** The piece of the page as it is now that a draft stands for, if one can be told. */
function counterpart({ origin }: PieceDraft, { wording }: PageDraft, now: OpenedPage) {
  if (!origin) return undefined;
  if (wording === now.wording) return now.pieces[origin.at];
  const labelled = now.pieces.filter(({ label }) => label === origin.label);
  const same = labelled.filter(({ text }) => text === origin.text);
  if (same.length) return same.find(({ shown }) => !shown) ?? same[0];
  return origin.shown && labelled.length === 1 ? labelled[0] : undefined;
}

/**
 * Revealing and hiding go on while a page is edited, and the draft follows them. A piece is shown
 * if its counterpart is shown now, unless this edit makes it secret.
 */
export function inStep(pageDraft: PageDraft, now: OpenedPage, isSecret: (piece: Piece) => boolean) {
  const pieces = pageDraft.pieces.map((draft) => {
    const current = counterpart(draft, pageDraft, now);
    const madeSecret = isSecret(draft) && !current?.secret;
    return { ...draft, shown: Boolean(current?.shown) && !madeSecret };
  });
  const version = pageDraft.wording === now.wording ? now.version : pageDraft.version;
  return { ...pageDraft, pieces, version };
}

const blanksOf = (guide: Prompt[]) => guide.filter(({ later }) => !later).map(blank);

/** Gives a draft's pieces under another kind's guide: its own blanks, if nothing is written yet. */
export const piecesFor = ({ pieces }: PageDraft, guide: Prompt[]) =>
  pieces.some(({ text, origin }) => text || origin) ? pieces : blanksOf(guide);

export function fromGuide(kind: Kind, within: string, name: string, guide: Prompt[]): PageDraft {
  return { kind, name, within, secret: false, pieces: blanksOf(guide), request: newRequest() };
}

/** Keeps a draft through reloads and visits to other pages, until it is saved or cancelled. */
export function usePageDraft(storageKey: string, start: () => PageDraft) {
  const [pageDraft, set] = useState(() => recall<PageDraft>(storageKey) ?? start());
  function amend(change: Partial<PageDraft>) {
    const amended = { ...pageDraft, ...change, request: newRequest() };
    remember(storageKey, amended);
    set(amended);
  }
  return { pageDraft, amend, discard: () => remember(storageKey, undefined) };
}
