import { batch, signal } from "@preact/signals";
import { realDice } from "../device";
import type { Table } from "../table/table";
import { ignoreSecondTap } from "../ui/doubleTap";
import { warn } from "../ui/Notices";
import type { Field, Preview } from "../wire/fields";
import type { Answers, Head } from "../wire/shapes";
import {
  asAnswer,
  blanks,
  crossedField,
  followedTicks,
  lack,
  lostField,
  toSend,
  withLostPick,
  withoutLostPicks,
} from "./answers";

const TYPING_PAUSE_MS = 250;

/** `crypto.randomUUID` exists only on https. */
export const newRequest = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export interface Saved {
  answers: Answers;
  request: string;
}

/** An offer's form as one person has filled it in so far. */
export class Draft {
  readonly head;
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
  private request: string;
  private previews = 0;
  /** The answers that the preview is of. */
  private previewed: Answers = {};
  /** A field that someone else's action took away after it was answered. */
  private lost: Field | undefined;
  private lastPreview: Promise<unknown> = Promise.resolve();
  private pause: number | undefined;

  constructor(
    private readonly table: Table,
    head: Head,
    saved?: Saved,
  ) {
    this.head = signal(head);
    this.answers = signal(saved?.answers ?? {});
    this.request = saved?.request ?? newRequest();
  }

  /** Whether there is anything to choose or type. */
  get asks() {
    const fields = this.preview.value?.fields ?? [];
    return fields.some(({ kind }) => kind !== "dice" || realDice.value);
  }

  get rolls() {
    return this.preview.value?.fields.some(({ kind }) => kind === "dice") ?? false;
  }

  /** With `typing`, the preview waits for a pause. */
  set(name: string, value: unknown, typing = false) {
    const field = this.preview.value?.fields.find((field) => field.name === name);
    this.replace({ ...this.answers.value, [name]: asAnswer(field, value, this.answers.value) });
    this.problem.value = "";
    clearTimeout(this.pause);
    if (typing) this.pause = setTimeout(() => this.refresh(), TYPING_PAUSE_MS);
    else this.lastPreview = this.refresh().then(() => this.dropLostPicks());
  }

  replace(answers: Answers) {
    this.answers.value = answers;
    if (!this.busy.value) this.request = newRequest();
    const saved = Object.keys(answers).length ? { answers, request: this.request } : undefined;
    this.table.drafts.save(this.head.value.key, saved);
  }

  refresh() {
    clearTimeout(this.pause);
    this.pause = undefined;
    if (!this.head.value.asks || this.gone.value) return this.lastPreview;
    const number = ++this.previews;
    const answers = this.answers.value;
    const asked = this.table.preview(this.head.value, answers, this.detail.value);
    this.lastPreview = asked.then(({ preview, error, stale }) => {
      if (number !== this.previews && this.preview.value) return;
      if (preview) this.show(preview, answers);
      else if (error && !stale) this.problem.value = error;
    });
    return this.lastPreview;
  }

  /** Forgets choices and edits, which go stale, and keeps newly written words, which took effort. */
  setAside() {
    const fields = this.preview.value?.fields ?? [];
    const words = fields.filter((field) => field.kind === "text" && !field.default);
    batch(() => {
      this.replace(toSend(words, this.answers.value, false));
      this.clearRemarks();
    });
  }

  /** Gives whether it was done. If not, `problem` or the fields say why. */
  async send() {
    if (this.busy.value) return false;
    ignoreSecondTap();
    this.busy.value = true;
    // The offer as it was when the person tapped: if it changes meanwhile, they must look again.
    const head = this.head.value;
    if (this.table.connection.open) await (this.pause ? this.refresh() : this.lastPreview);
    const given = this.answers.value;
    const fields = this.preview.value?.fields ?? [];
    // A default must never stand in, unseen, for a pick that someone else's action took away.
    const lost = this.dropLostPicks();
    if (lost) this.problem.value = `One of your picks for “${lost.label}” has gone. Look again.`;
    else if (this.lost)
      this.problem.value = `“${this.lost.label}” has changed or gone. Look again.`;
    if (lost || this.lost || this.tellOfCrossing() || fields.some((field) => lack(field, given))) {
      this.lost = undefined;
      this.busy.value = false;
      this.tried.value = true;
      return false;
    }
    const answers = { ...blanks(fields), ...toSend(fields, given, realDice.value) };
    const { error } = await this.table.send(head, answers, this.request);
    batch(() => {
      this.busy.value = false;
      this.replace(error || this.answers.value !== given ? this.answers.value : {});
      this.clearRemarks();
      this.problem.value = error ?? "";
      this.tried.value = Boolean(error);
    });
    if (!error && Object.keys(given).length) this.refresh();
    if (error && this.gone.value && this.table.drafts.opened.value !== this) warn(error);
    return !error;
  }

  private show(preview: Preview, answers: Answers) {
    const before = this.preview.value?.fields ?? [];
    this.lost ??= lostField(before, this.previewed, preview.fields, answers);
    this.previewed = answers;
    this.preview.value = preview;
    const ticks = followedTicks(before, preview.fields, this.answers.value);
    if (Object.keys(ticks).length) this.replace({ ...this.answers.value, ...ticks });
  }

  /** Once someone has been told of another's words, sending again replaces those. */
  private tellOfCrossing() {
    const preview = this.preview.value;
    const name = preview && crossedField(preview, this.answers.value)?.name;
    if (!preview || !name) return false;
    this.replace({ ...this.answers.value, [name]: preview.answers[name] });
    this.problem.value = preview.problems[name] ?? "";
    this.refresh();
    return true;
  }

  private dropLostPicks() {
    const fields = this.preview.value?.fields ?? [];
    const lost = withLostPick(fields, this.answers.value);
    if (lost) this.replace(withoutLostPicks(fields, this.answers.value));
    return lost;
  }

  private clearRemarks() {
    this.lost = undefined;
    this.problem.value = "";
    this.tried.value = false;
    this.detail.value = false;
  }
}
