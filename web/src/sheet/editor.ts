/** Which thing on a sheet is being changed. Only one form is open at a time. */

import { signal } from "@preact/signals";
import { tapKey } from "../blocks/inPlace";
import { recall, remember } from "../device";
import { lack, shownValue } from "../table/answers";
import type { Draft } from "../table/draft";
import type { Table } from "../table/table";
import type { Tap } from "../wire/types";

export interface Opened {
  /** Names the block that holds the form. */
  place: string;
  tap: Tap;
  draft: Draft;
}

/** An unfinished form in which nothing was typed has not, and nor has a name that was passed over. */
function hasSomethingToSave({ draft, tap }: Opened) {
  const [answers, fields] = [draft.answers.value, draft.preview.value?.fields ?? []];
  const touched = fields.filter(
    (field) =>
      field.name in answers &&
      !(field.name in (tap.answers ?? {})) &&
      !(field.kind === "one-of" && field.decisive),
  );
  const typed = touched.some((field) => field.kind === "text" && shownValue(field, answers));
  const isWhole = touched.length > 0 && !fields.some((field) => lack(field, answers));
  return (typed || isWhole) && !draft.gone.value && !draft.busy.value;
}

export class SheetEditor {
  readonly opened = signal<Opened | undefined>(undefined);
  /** The form that closed last, so that the focus can go back to what opened it. */
  readonly closed = signal<Opened | undefined>(undefined);
  private openings = 0;

  constructor(private readonly table: Table) {}

  /** Whether a tap asks something of the sheet's own. A move of the game keeps its dialog. */
  takes(tap: Tap) {
    const offer = this.offerOf(tap);
    return Boolean(offer?.asks && !offer.grave && !tap.at_once);
  }

  async toggle(place: string, tap: Tap) {
    const wasOpen = tapKey(this.opened.value?.tap) === tapKey(tap);
    if (!(await this.save())) return;
    if (wasOpen) this.close();
    else await this.open(place, tap);
  }

  /** Sends whatever has been put in the open form. Returns false if that needs mending first. */
  async save() {
    const opened = this.opened.value;
    if (!opened || !hasSomethingToSave(opened)) return true;
    const { draft } = opened;
    if (!(await draft.send())) return false;
    this.opened.value = undefined;
    return true;
  }

  /** Closes the form, and forgets what was put in it. */
  close() {
    this.openings++;
    this.opened.value?.draft.replace({});
    this.closed.value = this.opened.value;
    this.opened.value = undefined;
  }

  /** After an empty slot is filled the next one opens, so that each name takes one tap. */
  async done() {
    const opened = this.opened.value;
    const blocks = this.table.sheetSection.value?.sheet?.groups.flatMap(({ blocks }) => blocks);
    const lists = blocks?.flatMap((block) => (block.block === "slots" ? [block.ranks] : [])) ?? [];
    const isOpened = ({ add }: { add?: Tap }) => tapKey(add) === tapKey(opened?.tap);
    const ranks = lists.find((ranks) => ranks.some(isOpened)) ?? [];
    const next = [...ranks.slice(ranks.findIndex(isOpened)), ...ranks].find(({ room }) => room);
    if (opened && next?.add) await this.open(opened.place, next.add);
    else this.close();
  }

  /** Opens the last form again if something was left in it, as by a reload. */
  async resume() {
    const last = recall<Omit<Opened, "draft">>(this.storageKey);
    const offer = last && this.offerOf(last.tap);
    if (!last || !offer || this.openings) return;
    const kept = Object.keys(this.table.drafts.of(offer).answers.value);
    if (kept.some((name) => !(name in (last.tap.answers ?? {}))))
      await this.open(last.place, last.tap);
  }

  private get storageKey() {
    return `sheet-form:${this.table.id}:${this.table.viewKey}`;
  }

  private async open(place: string, tap: Tap) {
    const offer = this.offerOf(tap);
    if (!offer) return;
    const opening = ++this.openings;
    remember(this.storageKey, { place, tap });
    const draft = this.table.drafts.of(offer);
    const answers = tap.answers ?? {};
    // Words that were left in this same form, as by a reload, are still there.
    const kept = draft.answers.value;
    const isSame = Object.entries(answers).every(([name, value]) => kept[name] === value);
    draft.restart(isSame ? { ...kept, ...answers } : answers);
    if (this.table.connection.open) await draft.refresh();
    if (opening === this.openings) this.opened.value = { place, tap, draft };
  }

  private offerOf({ verb, about }: Tap) {
    const offers = this.table.sheetSection.value?.offers;
    return offers?.find((offer) => offer.verb === verb && (!about || offer.about === about));
  }
}
