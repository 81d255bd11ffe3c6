/** The ways in which a person starts to use a picture. The dialogs' code is fetched when needed. */

import { signal } from "@preact/signals";
import type { Table } from "../table/table";

export interface Picked {
  id: string;
  alt: string;
}

export interface PictureRequest {
  table: Table;
  title: string;
  /** A file that was dropped or pasted, to send at once. */
  file?: File | undefined;
  /** Whether to go on as soon as there is a picture, without asking for its description. */
  brief?: boolean;
  onPick(picked: Picked): unknown;
}

/** The request that the picker's dialog is open for. */
export const asked = signal<PictureRequest | undefined>(undefined);

export function askForPicture(request: PictureRequest) {
  asked.value = request;
}

/** Opens a form that takes a picture. A seat with none has no such offer, so it first adds one. */
export function openPictureForm(table: Table, title: string, verb: string, about?: string) {
  const offer = table.offer(verb, about);
  if (offer) return table.drafts.take(offer);
  async function onPick({ id }: Picked) {
    const { once } = await import("./uploading");
    await table.open(await once(() => table.offer(verb, about)), { picture: id });
  }
  return askForPicture({ table, title, brief: true, onPick });
}

/** Gives the file that is being pasted. Text from a word processor comes with a picture of itself. */
function pastedFile({ clipboardData }: ClipboardEvent) {
  const hasText = clipboardData?.types.includes("text/rtf") && clipboardData.getData("text/plain");
  return hasText ? undefined : clipboardData?.files[0];
}

function allowFiles(event: DragEvent) {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
}

/** Makes an element take a file by drop or paste. */
export function takesFiles(onFile: (file: File) => void) {
  function take(event: Event, file: File | undefined) {
    const isForAField = (event.target as Element).matches?.("[type=file]");
    if (!file || event.defaultPrevented || isForAField) return;
    event.preventDefault();
    onFile(file);
  }
  return {
    onDragOver: allowFiles,
    onDrop: (event: DragEvent) => take(event, event.dataTransfer?.files[0]),
    onPaste: (event: ClipboardEvent) => take(event, pastedFile(event)),
  };
}
