import type { ReadonlySignal, Signal } from "@preact/signals";
import type { Answers, ReplyBody } from "../wire/connection";
import type { OfferView, Preview } from "../wire/types";

const TYPING_PAUSE_MS = 250;

export interface PreviewTable {
  revision: ReadonlySignal<number>;
  preview(
    offer: OfferView,
    answers: Answers,
    detail: boolean,
    folded: boolean,
    closed: boolean,
  ): Promise<ReplyBody>;
}

/** What a previewer needs of its draft. */
interface Previewed {
  offer: ReadonlySignal<OfferView>;
  answers: ReadonlySignal<Answers>;
  preview: ReadonlySignal<Preview | undefined>;
  detail: ReadonlySignal<boolean>;
  gone: ReadonlySignal<boolean>;
  problem: Signal<string>;
  forms: number;
}

/** Asks the server for one draft's previews, as seldom as keeps them true. */
export class Previewer {
  /** Settles once the last preview that was asked for has been shown. */
  last: Promise<unknown> = Promise.resolve();
  /** Whether all that is tucked is out of sight, so that the server need not work out its odds. */
  private folded = true;
  private asked = 0;
  /** All that the last preview depended on. */
  private previewed = "";
  /** Whether the last preview was for a button alone, and has no odds beside its options. */
  private wasClosed = false;
  private pause: number | undefined;

  constructor(
    private readonly table: PreviewTable,
    private readonly draft: Previewed,
    private readonly show: (preview: Preview, answers: Answers) => void,
  ) {}

  /** Whether something has been typed that the last preview knows nothing of. */
  get isTyping() {
    return this.pause !== undefined;
  }

  /** Previews the form, unless nothing has changed since its last preview. A `closed` one is only a button. */
  update(closed = false) {
    const holds = this.previewed === this.inputs() && (closed || !this.wasClosed);
    return holds ? this.last : this.refresh(closed && !this.draft.forms);
  }

  refresh(closed = false) {
    clearTimeout(this.pause);
    this.pause = undefined;
    const { draft, table } = this;
    const [offer, answers] = [draft.offer.value, draft.answers.value];
    // One tap may end or change more than its label says, and the preview tells what.
    if (!(offer.asks || offer.grave || offer.group === "edit") || draft.gone.value)
      return this.last;
    const number = ++this.asked;
    this.previewed = this.inputs();
    this.wasClosed = closed;
    const reply = table.preview(offer, answers, draft.detail.value, this.folded, closed);
    this.last = reply.then(({ preview, error, stale }) => {
      if (number !== this.asked && draft.preview.value) return;
      if (error) this.forget();
      if (preview) this.show(preview, answers);
      else if (error && !stale) draft.problem.value = error;
    });
    return this.last;
  }

  refreshAfterPause() {
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.refresh(), TYPING_PAUSE_MS);
  }

  /** Makes the next update ask again. */
  forget() {
    this.previewed = "";
  }

  fold() {
    this.folded = true;
  }

  /** Notes that the tucked fields and options are on the screen, and fetches their odds. */
  unfold() {
    if (!this.folded) return;
    this.folded = false;
    this.refresh();
  }

  private inputs() {
    const { offer, answers, detail } = this.draft;
    const { revision } = this.table;
    return JSON.stringify([
      offer.value.id,
      answers.value,
      detail.value,
      this.folded,
      revision.value,
    ]);
  }
}
