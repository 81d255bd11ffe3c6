import { batch, type ReadonlySignal, signal } from "@preact/signals";
import { realDice } from "../device";
import { ignoreSecondTap } from "../ui/doubleTap";
import { warn } from "../ui/Notices";
import type { Answers } from "../wire/connection";
import type { OfferView, Preview, TableInfo } from "../wire/types";
import { asAnswer, conflictingField, followedTicks, isNarration, toSend } from "./answers";
import {
  lostField,
  movedField,
  mustNotChange,
  presetsToKeep,
  type Snapshot,
  sameAnswers,
  sameRemarks,
  sameTable,
  withoutRuledOut,
} from "./changes";
import { Previewer, type PreviewTable } from "./previewer";
import { type SendingTable, sendForm } from "./sending";

const MOVED_ON = "The table has moved on, so this would no longer do just what it said.";
const hasChanged = (label: string) => `“${label}” has changed or gone.`;
const CROSSED = "Someone changed this just as you sent it. Have another look, and send it again.";

/** Makes a request id. It avoids `crypto.randomUUID`, which exists only on https. */
export const newRequest = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export interface SavedDraft {
  answers: Answers;
  request: string;
}

/** What a draft needs of its table. */
export interface DraftTable extends PreviewTable, SendingTable {
  sections: ReadonlySignal<unknown>;
  info: ReadonlySignal<TableInfo>;
}

/** What a draft needs of the collection that holds it. */
interface DraftStore {
  opened: ReadonlySignal<Draft | undefined>;
  save(key: string, saved: SavedDraft | undefined): void;
}

/** An offer's form as one person has filled it in so far. */
export class Draft {
  readonly offer;
  readonly answers;
  readonly preview = signal<Preview | undefined>(undefined);
  readonly problem = signal("");
  /** Whether someone tried to send it, so that fields should say what they lack. */
  readonly tried = signal(false);
  readonly busy = signal(false);
  /** Whether the offer has gone, as when someone else answered first. */
  readonly gone = signal(false);
  /** Whether the full odds are unfolded. */
  readonly detail = signal(false);
  /** What others have changed while the form was on the screen. It is not sent until that is read. */
  readonly change = signal("");
  /** The label of each option that has been shown, by field and value, to name one that has gone. */
  readonly labels = new Map<string, string>();
  readonly previewer: Previewer;
  /** How many of its forms are on the screen. */
  forms = 0;
  /** The offer as it is now. `offer` lags behind it while a form that must not change is shown. */
  private latest: OfferView;
  private snapshot: Snapshot | undefined;
  /** The id that makes a retry of these answers harmless. */
  request: string;

  constructor(
    private readonly table: DraftTable,
    private readonly store: DraftStore,
    offer: OfferView,
    saved?: SavedDraft,
  ) {
    this.offer = signal(offer);
    this.latest = offer;
    this.answers = signal(saved?.answers ?? {});
    this.request = saved?.request ?? newRequest();
    this.previewer = new Previewer(table, this, (preview, answers) => this.show(preview, answers));
  }

  /** Whether there is anything to choose or type. */
  get asks() {
    const fields = this.preview.value?.fields ?? [];
    // Words are never waited for, so inviting them adds no tap to a roll.
    return fields.some((field) =>
      field.kind === "dice" ? realDice.value : !(this.rolls && isNarration(field)),
    );
  }

  get rolls() {
    return this.preview.value?.fields.some(({ kind }) => kind === "dice") ?? false;
  }

  /** Sets one answer and previews the form. With `typing`, the preview waits for a pause. */
  set(name: string, value: unknown, typing = false) {
    const field = this.preview.value?.fields.find((field) => field.name === name);
    this.replace({ ...this.answers.value, [name]: asAnswer(field, value, this.answers.value) });
    this.problem.value = "";
    // Whoever picks again from the list that changed has looked at it.
    if (field?.kind === "one-of" && this.change.value === hasChanged(field.label)) this.lookAgain();
    if (typing) this.previewer.refreshAfterPause();
    else this.refresh();
  }

  replace(answers: Answers) {
    this.answers.value = answers;
    if (!this.busy.value) this.request = newRequest();
    const saved = Object.keys(answers).length ? { answers, request: this.request } : undefined;
    this.store.save(this.offer.value.key, saved);
  }

  /** Begins again with these answers, as when the same offer is opened for another thing. */
  restart(answers: Answers) {
    this.snapshot = undefined;
    this.replace(answers);
    this.clearRemarks();
    this.lookAgain();
  }

  update(closed = false) {
    return this.previewer.update(closed);
  }

  refresh() {
    return this.previewer.refresh();
  }

  /** Keeps up with its offer, which is undefined once it has gone. */
  follow(offer: OfferView | undefined) {
    if (offer && this.gone.value) this.problem.value = "";
    this.gone.value = !offer;
    if (!offer) return;
    // An offer that asks nothing gets no preview, so nothing else would replace its old fields.
    if (this.latest.asks && !offer.asks) this.preview.value = this.snapshot = undefined;
    this.latest = offer;
    if (this.forms && mustNotChange(offer) && offer.id !== this.offer.value.id)
      this.change.value = MOVED_ON;
    else this.offer.value = offer;
  }

  /** Notes that a form of it is on the screen. Gives the function to call when that leaves. */
  showForm() {
    this.forms++;
    return () => {
      if (--this.forms) return;
      this.previewer.fold();
      this.lookAgain();
    };
  }

  /** Takes up the latest offer, once the person has read what changed. */
  lookAgain() {
    if (this.latest.id !== this.offer.value.id) this.snapshot = undefined;
    this.change.value = "";
    this.offer.value = this.latest;
  }

  /**
   * Forgets choices and edits, which go stale, unless there are newly written words, which took
   * effort. Those stay with their choices, since one of the choices may say who reads them.
   */
  setAside() {
    this.previewer.forget();
    const [fields, given] = [this.preview.value?.fields ?? [], this.answers.value];
    const words = fields.filter((one) => one.kind === "text" && !one.default && given[one.name]);
    const whole = words.length > 0 && this.offer.value.verb !== "edit";
    const choices = whole ? fields.filter(({ kind }) => kind !== "text") : [];
    batch(() => {
      this.replace(toSend([...words, ...choices], given, false));
      this.clearRemarks();
    });
  }

  /**
   * Sends the form, and returns whether that was done. If not, `problem`, `change` or the fields say
   * why. `decided` names the field in which one tap has just settled the form.
   */
  async send(decided?: string) {
    if (this.busy.value || this.change.value) return false;
    ignoreSecondTap();
    this.busy.value = true;
    const wasShown = this.forms > 0;
    const { id } = this.offer.value;
    const sent = await sendForm(this.table, this, decided);
    if (!sent) {
      this.busy.value = false;
      this.tried.value = true;
      return false;
    }
    const { given } = sent;
    const crossed = sent.stale && !this.gone.value && this.latest.id !== id;
    const error = crossed ? CROSSED : sent.error;
    batch(() => {
      this.busy.value = false;
      const isSpent = !error && this.answers.value === given && Object.keys(given).length > 0;
      this.replace(isSpent ? {} : this.answers.value);
      this.clearRemarks();
      if (!error) {
        this.snapshot = undefined;
        this.lookAgain();
      }
      this.problem.value = error ?? "";
      this.tried.value = Boolean(error);
    });
    // A form that has left the screen cannot say why it failed, and must not when it comes back.
    const hasLeft = this.gone.value || (wasShown && !this.forms);
    if (error && hasLeft && this.store.opened.value !== this) {
      this.clearRemarks();
      warn(error);
    }
    return !error;
  }

  private show(preview: Preview, answers: Answers) {
    const before = this.snapshot;
    const snapshot = {
      preview,
      answers,
      table: [this.table.sections.value, this.table.info.value],
    };
    this.snapshot = snapshot;
    for (const field of preview.fields)
      for (const { value, label } of "options" in field ? field.options : [])
        this.labels.set(`${field.name} ${value}`, label);
    this.preview.value = preview;
    if (!before) return;
    const given = this.answers.value;
    // A pick that someone else's action took away stays, so that nothing stands in for it unseen.
    const kept = sameTable(before, snapshot) ? withoutRuledOut(before, snapshot, given) : given;
    const ticks = followedTicks(before.preview.fields, preview.fields, kept);
    if (kept !== given || Object.keys(ticks).length) this.replace({ ...kept, ...ticks });
    if (kept !== given) this.refresh();
    if (!this.forms || sameTable(before, snapshot) || !sameAnswers(before, snapshot)) return;
    if (!this.keepPresets(before, snapshot))
      this.change.value ||= this.changeBetween(before, snapshot);
  }

  /** Keeps what a dialog showed as picked when a list gains a name. Returns whether it had to. */
  private keepPresets(before: Snapshot, after: Snapshot) {
    if (this.store.opened.value !== this || this.busy.value) return false;
    const presets = this.offer.value.verb === "edit" ? {} : presetsToKeep(before, after);
    if (!Object.keys(presets).length) return false;
    // Any other change is found by comparing the next preview with the one that was read.
    this.snapshot = { ...before, answers: { ...before.answers, ...presets } };
    this.replace({ ...presets, ...this.answers.value });
    this.refresh();
    return true;
  }

  private changeBetween(before: Snapshot, after: Snapshot) {
    const offer = this.offer.value;
    // A prompt follows the table in plain sight. A dialog hides the table, and a tap cannot wait.
    const unwatched = this.store.opened.value === this || this.busy.value;
    const moved = unwatched && offer.verb !== "edit" ? movedField(before, after) : undefined;
    const field = lostField(before, after) ?? moved;
    if (field) return hasChanged(field.label);
    return mustNotChange(offer) && !sameRemarks(before, after) ? MOVED_ON : "";
  }

  /** Reports a conflict with another person's edit. Sending again then replaces their words. */
  tellOfConflict() {
    const preview = this.preview.value;
    const name = preview && conflictingField(preview, this.answers.value)?.name;
    if (!preview || !name) return false;
    this.replace({ ...this.answers.value, [name]: preview.answers[name] });
    this.problem.value = preview.problems[name] ?? "";
    this.refresh();
    return true;
  }

  private clearRemarks() {
    this.problem.value = "";
    this.tried.value = false;
    this.detail.value = false;
  }
}
