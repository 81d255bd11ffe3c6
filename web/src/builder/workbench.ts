/** The draft of a table's definition: kept on this device, and reviewed by the server at each edit. */

import { batch, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { recall, remember } from "../device";
import type { Refusal } from "../wire/http";
import type { DefinitionDraft, DraftReview, OpenedBuilder } from "../wire/types";
import {
  followRename,
  type Item,
  isWithin,
  keyOf,
  nameOf,
  type Path,
  valueAt,
  withValue,
} from "./tree";

const MOST_UNDOS = 200;
const RETRY_MS = 1500;
const ANOTHER_TAB = "another tab";

type Api = <Answer>(path: string, body?: unknown) => Promise<Answer>;

export class Workbench {
  readonly opened;
  readonly draft;
  readonly earlier = signal<DefinitionDraft[]>([]);
  readonly review = signal<DraftReview | undefined>(undefined);
  /** Why the last edit could not be reviewed. */
  readonly trouble = signal("");
  /** The place of the item that is open, which is empty for the definition's own keys. */
  readonly place = signal<Path>([]);
  readonly given = signal<Record<string, number>>({});
  readonly across = signal("");
  /** A place that is to be unfolded and given the focus. */
  readonly wanted = signal<Path | undefined>(undefined);
  private readonly storageKey;
  private typingAt = "";
  private renaming: { path: Path; naming: string; old: string } | undefined;
  private asking = false;
  private isBehind = false;
  private closed = false;

  constructor(
    table: string,
    readonly api: Api,
    opened: OpenedBuilder,
  ) {
    this.storageKey = `definition:${table}`;
    this.opened = signal(opened);
    this.draft = signal(recall<DefinitionDraft>(this.storageKey) ?? opened.draft);
  }

  get shapes() {
    return this.opened.value.shapes;
  }

  get definition(): Item {
    return this.draft.value.definition;
  }

  get isChanged() {
    return this.draft.value !== this.opened.value.draft;
  }

  at(path: Path) {
    return valueAt(this.definition, path);
  }

  mistakesWithin(path: Path) {
    return this.review.value?.mistakes.filter((one) => isWithin(one.path, path)) ?? [];
  }

  /** Changes one place. Keys that are typed in a row at `typingAt` are undone together. */
  set(path: Path, value: unknown, typingAt: Path = []) {
    const definition = withValue(this.definition, path, value);
    this.replace({ ...this.draft.value, definition }, keyOf(typingAt));
  }

  /** Notes the name of the item at `path`, which is about to be typed over. */
  startRename(path: Path, naming: string) {
    this.renaming = { path, naming, old: nameOf(this.at(path)) };
  }

  /** Uses follow only the finished name, since a half-typed one may be another item's. */
  finishRename() {
    if (!this.renaming) return;
    const { path, naming, old } = this.renaming;
    this.renaming = undefined;
    const followed = followRename(this.shapes, this.definition, path, naming, old);
    if (followed !== this.definition) this.set([], followed, [...path, "name"]);
  }

  replace(draft: DefinitionDraft, typingAt = "") {
    this.addUndoStep(typingAt);
    this.keep(draft);
  }

  undo() {
    const last = this.earlier.value.at(-1);
    this.earlier.value = this.earlier.value.slice(0, -1);
    this.typingAt = "";
    if (last) this.keep(last);
  }

  /** Starts again from the table's definition. */
  reopen(opened: OpenedBuilder, { undoably = false } = {}) {
    batch(() => {
      this.opened.value = opened;
      this.replace(opened.draft);
      if (!undoably) this.earlier.value = [];
    });
  }

  /** Takes up a change that the table had meanwhile, such as an Undo, unless there is a draft. */
  async followTable() {
    if (this.isChanged) return;
    const opened = await this.api<OpenedBuilder>("definition");
    if (!this.isChanged && opened.draft.version !== this.draft.value.version) this.reopen(opened);
  }

  /**
   * Takes up what another tab has done, so that this browser has only one draft of a table. A run of
   * its edits is one step of Undo here. Drafts of a game that the table no longer plays are dropped.
   */
  async followStorage(key: string | null) {
    if (!key?.endsWith(this.storageKey)) return;
    const opened = recall(this.storageKey)
      ? undefined
      : await this.api<OpenedBuilder>("definition");
    this.addUndoStep(ANOTHER_TAB);
    if (opened && opened.draft.version !== this.opened.value.draft.version) {
      this.opened.value = opened;
      this.earlier.value = [];
      this.typingAt = "";
    }
    this.draft.value = recall<DefinitionDraft>(this.storageKey) ?? this.opened.value.draft;
    this.ask();
  }

  /** Has the draft reviewed. One request is under way at a time, and the last edit is never missed. */
  async ask() {
    this.isBehind = true;
    if (this.asking) return;
    this.asking = true;
    while (this.isBehind && !this.closed) {
      this.isBehind = false;
      const place = this.place.value;
      const { value: given } = this.given;
      const opened = place.length ? place : undefined;
      const { definition } = this.withRenameFinished(this.draft.value);
      const body = { definition, opened, given, across: this.across.value };
      try {
        const review = await this.api<DraftReview>("definition/review", body);
        if (keyOf(place) === keyOf(this.place.value)) this.show(review);
      } catch (error) {
        const { message, status } = error as Refusal;
        this.trouble.value = message;
        if (status === 0 || status >= 429) setTimeout(() => this.ask(), RETRY_MS);
      }
    }
    this.asking = false;
  }

  open(place: Path) {
    const { value: review } = this.review;
    batch(() => {
      this.place.value = place;
      if (review) this.review.value = { ...review, sheet: null, trial: null, no_preview: "" };
    });
    this.ask();
  }

  close() {
    this.closed = true;
  }

  /** While a mistake leaves nothing to preview, the last preview stays, so the page does not jump. */
  private show(review: DraftReview) {
    const { sheet = null, trial = null } = this.review.value ?? {};
    batch(() => {
      this.review.value = review.no_preview ? { ...review, sheet, trial } : review;
      this.trouble.value = "";
    });
  }

  private addUndoStep(typingAt: string) {
    if (!typingAt || typingAt !== this.typingAt) {
      this.earlier.value = [...this.earlier.value.slice(-MOST_UNDOS), this.draft.value];
    }
    this.typingAt = typingAt;
  }

  private keep(draft: DefinitionDraft) {
    this.draft.value = draft;
    remember(this.storageKey, this.isChanged ? this.withRenameFinished(draft) : undefined);
    this.ask();
  }

  /** Makes uses follow a name that is still being typed, for the stored draft and for a review. */
  private withRenameFinished(draft: DefinitionDraft) {
    if (!this.renaming) return draft;
    const { path, naming, old } = this.renaming;
    if (this.typingAt !== keyOf([...path, "name"])) return draft;
    return { ...draft, definition: followRename(this.shapes, draft.definition, path, naming, old) };
  }
}

export const WorkbenchContext = createContext<Workbench | undefined>(undefined);

export const useWorkbench = () => useContext(WorkbenchContext) as Workbench;
