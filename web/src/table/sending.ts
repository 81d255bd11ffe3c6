/** Sends a form in one round trip where it can, and never on a preview that has ceased to hold. */

import type { ReadonlySignal } from "@preact/signals";
import { realDice } from "../device";
import type { Answers, ReplyBody } from "../wire/connection";
import type { Field, OfferView, Preview } from "../wire/types";
import { blanks, isShared, lack, presets, toSend } from "./answers";
import { mustNotChange } from "./changes";
import type { Previewer } from "./previewer";

export interface SendingTable {
  connection: { open: boolean };
  send(offer: OfferView, answers: Answers, request: string, remarks?: string[]): Promise<ReplyBody>;
}

/** What sending needs of a draft. */
interface Filled {
  offer: ReadonlySignal<OfferView>;
  answers: ReadonlySignal<Answers>;
  preview: ReadonlySignal<Preview | undefined>;
  change: ReadonlySignal<string>;
  previewer: Previewer;
  forms: number;
  request: string;
  tellOfConflict(): boolean;
}

/** Gives the reply with the answers that it is to, or nothing if the form must be read or mended first. */
export async function sendForm(table: SendingTable, draft: Filled, decided?: string) {
  const { previewer } = draft;
  // The offer as it was when the person tapped: if it changes meanwhile, they must look again.
  const offer = draft.offer.value;
  const fields = () => draft.preview.value?.fields ?? [];

  async function send(pinned: Field[], remarks?: string[]) {
    const given = draft.answers.value;
    const isLacking = fields().some((field) => lack(field, given));
    if (draft.change.value || draft.tellOfConflict() || isLacking) return undefined;
    // A default may move while this is on its way. In an edit, that is someone else's change to keep.
    const shown = offer.verb === "edit" ? {} : presets(pinned);
    const answers = { ...shown, ...blanks(fields()), ...toSend(fields(), given, realDice.value) };
    return { ...(await table.send(offer, answers, draft.request, remarks)), given };
  }

  if (!table.connection.open) return send(fields());
  const needsPreview =
    mustNotChange(offer) || previewer.isTyping || realDice.value || fields().some(isShared);
  if (decided && !needsPreview) {
    // The choice may move the defaults of later fields, so those are left to the server.
    const at = fields().findIndex(({ name }) => name === decided);
    const sent = await send(fields().slice(0, at));
    // If the choice has raised another question, its preview will show that.
    if (sent && (!sent.error || sent.stale)) return sent;
  }
  if (previewer.isTyping) await previewer.refresh();
  else await (draft.forms || mustNotChange(offer) ? previewer.update() : previewer.last);
  if (mustNotChange(offer) && draft.preview.value) {
    const { remarks } = draft.preview.value;
    const sent = await send(fields(), remarks);
    if (!sent?.stale) return sent;
    await previewer.refresh();
    if (`${remarks}` !== `${draft.preview.value.remarks}` && !draft.change.value) return sent;
  }
  return send(fields());
}
