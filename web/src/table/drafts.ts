import { signal } from "@preact/signals";
import { recall, remember } from "../device";
import { go } from "../route";
import { ignoreSecondTap } from "../ui/doubleTap";
import { warn } from "../ui/Notices";
import type { Answers } from "../wire/connection";
import type { OfferView } from "../wire/types";
import { mustNotChange } from "./changes";
import { Draft, type DraftTable, type SavedDraft } from "./draft";

const MOST_SAVED = 40;

/** All the drafts of one view of a table. They outlast a reload, and so does the form that is open. */
export class Drafts {
  /** The draft that is open in a dialog. */
  readonly opened = signal<Draft | undefined>(undefined);
  private readonly live = new Map<string, Draft>();
  private reopen: string | undefined;

  constructor(
    private readonly table: DraftTable & { id: string; act(offer: OfferView): Promise<boolean> },
    private readonly storageKey: string,
  ) {
    this.reopen = recall(`${this.storageKey}:open`);
  }

  of(offer: OfferView): Draft {
    const draft =
      this.live.get(offer.key) ?? new Draft(this.table, this, offer, this.saved()[offer.key]);
    this.live.set(offer.key, draft);
    return draft;
  }

  /** Does what an offer's button does: acts if there is nothing to ask or show, else opens it. */
  async take(offer: OfferView) {
    ignoreSecondTap();
    if (offer.page) return go(`table/${this.table.id}/atlas/${offer.page}`);
    const draft = this.of(offer);
    if (offer.group === "edit" && !offer.asks && !offer.grave) return this.edit(draft);
    if (this.table.connection.open) await draft.update();
    const { fields = [], remarks = [], odds } = draft.preview.value ?? {};
    const shows = !draft.preview.value || fields.length || odds;
    if (offer.grave || remarks.length || (offer.asks && shows)) this.show(draft);
    else await this.press(draft);
  }

  /** Sends a draft whose form is not on the screen. */
  async press(draft: Draft) {
    if (!(await draft.send()) && draft.problem.value) warn(draft.problem.value);
  }

  async open(offer: OfferView, answers: Answers) {
    const draft = this.of(offer);
    ignoreSecondTap();
    draft.replace({ ...draft.answers.value, ...answers });
    if (this.table.connection.open) await draft.update();
    this.show(draft);
  }

  close() {
    this.opened.value?.setAside();
    this.show(undefined);
  }

  /** Keeps each draft with its offer as that changes. */
  follow(offers: OfferView[]) {
    const byKey = new Map(offers.map((offer) => [offer.key, offer]));
    for (const [key, draft] of this.live) {
      const offer = byKey.get(key);
      draft.follow(offer);
      const inUse = draft === this.opened.value || draft.busy.value;
      if (!offer && !inUse && !this.table.info.value.paused) {
        draft.setAside();
        this.live.delete(key);
      }
    }
    const wasOpen = this.reopen && byKey.get(this.reopen);
    // A grave offer or an undo may have come to mean something else while the page was closed.
    if (wasOpen && !mustNotChange(wasOpen)) this.show(this.of(wasOpen));
    this.reopen = undefined;
  }

  save(key: string, saved: SavedDraft | undefined) {
    const all = this.saved();
    if (!saved && !all[key]) return;
    const others = Object.entries(all).filter(([other]) => other !== key);
    remember(this.storageKey, { ...Object.fromEntries(others.slice(-MOST_SAVED)), [key]: saved });
  }

  /** Makes an edit that has no form. Another tap does nothing until it is answered. */
  private async edit({ offer, busy }: Draft) {
    if (busy.value) return;
    busy.value = true;
    await this.table.act(offer.value);
    busy.value = false;
  }

  private saved() {
    return recall<Record<string, SavedDraft>>(this.storageKey) ?? {};
  }

  private show(draft: Draft | undefined) {
    this.opened.value = draft;
    remember(`${this.storageKey}:open`, draft?.offer.value.key);
  }
}
