import { computed, signal } from "@preact/signals";
import { recall, remember } from "../device";
import type { EditedQuote, Line, StoryLines } from "../wire/types";

const LONG_ABSENCE_MS = 45 * 60 * 1000;
const LATEST_LINES = 4;
const MOST_TOGETHER = 6;
const MOST_LINES = 160;

export function split({ text }: Line) {
  const [lead = "", ...words] = text.split("\n");
  return { lead, quote: words.join("\n") };
}

/** Gives what a line's sentence adds to its outcome, if it begins by repeating that outcome. */
export function addedToOutcome(line: Line) {
  const { lead } = split(line);
  const stem = line.outcome?.replace(/\.$/, "");
  const rest = stem && lead.startsWith(stem) ? lead.slice(stem.length) : "";
  return /^[:,. ]/.test(rest) ? rest : "";
}

/** Says whether a person's words come before the sentence, which does not introduce them. */
export function quoteLeads(line: Line) {
  const { lead, quote } = split(line);
  return ["", "result", "stakes"].includes(line.style ?? "") && quote !== "" && !lead.endsWith(":");
}

export const isPrivate = ({ audience }: Line) => !audience.includes("all");
const isHeading = (line: Line) =>
  !isPrivate(line) && (line.style === "scene" || line.style === "session");
const isOutcome = ({ style, dice }: Line) => style === "result" || Boolean(dice?.length);

/**
 * Gives the lines just before `lines[at]` that tell the same kind of thing of other people, as when
 * several take Harm together. Each player would otherwise see only whoever came last.
 */
function toldWith(lines: Line[], at: number) {
  const last = lines[at];
  if (!last?.about || !["", "result"].includes(last.style ?? "")) return [];
  const isAlike = ({ style, dice }: Line) =>
    style === last.style && Boolean(dice?.length) === Boolean(last.dice?.length);
  const run = [last];
  for (const line of lines.slice(Math.max(0, at - MOST_TOGETHER + 1), at).reverse()) {
    if (!line.about || !isAlike(line) || run.some(({ about }) => about === line.about)) break;
    run.unshift(line);
  }
  return run.slice(0, -1);
}

/** Reads when a line was told from its id, which is a time in microseconds. */
export const toldAt = (line: Line | undefined) =>
  line ? Number.parseInt(line.id, 16) / 1000 : Date.now();

/** What a story needs of its table. */
interface StoryTable {
  id: string;
  viewKey: string;
  path(rest: string): string;
  api(path: string): Promise<StoryLines>;
}

/** The lines that this seat has been told, from the oldest that it has asked for. */
export class Story {
  readonly lines = signal<Line[]>([]);
  /** The address of the page of lines before these. */
  readonly earlier = signal<string | null>(null);
  /** The lines of the latest news: they are announced, and their dice tumble. */
  readonly fresh = signal<Line[]>([]);
  /** The same, but only if they came as they were told, and not after a lost connection. */
  readonly live = signal<Line[]>([]);
  /** Whether this seat is back after a long while, and is owed a recap. */
  readonly returning = signal(false);
  /** Whether lines have come since this seat's last visit, and the story has yet to be opened. */
  readonly unopened = signal(false);
  /** Counts the changes that `sceneAfter` cannot convey, after which a fetched scene is stale. */
  readonly revision = signal(0);
  /** By a line's id, the seats that star it, where that has changed since the line was sent. */
  readonly stars = signal<Record<string, string[]>>({});
  readonly struck = computed(
    () => new Set(this.lines.value.flatMap(({ strikes = [] }) => strikes)),
  );
  private readonly standing = computed(() =>
    this.lines.value.filter(({ id }) => !this.struck.value.has(id)),
  );
  readonly rolls = computed(() => this.standing.value.filter(({ dice }) => dice?.length));
  /** What has just happened: the scene's last outcome and what followed it, or else the last line. */
  readonly latest = computed(() => {
    const last = this.standing.value.slice(-LATEST_LINES);
    const recent = last.slice(Math.max(0, last.findLastIndex(isHeading)));
    const start = recent.findLastIndex(({ dice }) => dice?.length);
    return recent.slice(start < 0 ? recent.findLastIndex(isOutcome) : start);
  });

  /** The same, after any lines that tell the like of other people. */
  readonly latestOfEach = computed(() => {
    const [lines, latest] = [this.standing.value, this.latest.value];
    return [...toldWith(lines, lines.length - latest.length), ...latest];
  });

  /** Whether a scene has been set, and nothing has come of it yet. */
  readonly opening = computed(
    () =>
      this.standing.value.findLast((line) => line.style === "scene" || isOutcome(line))?.style ===
      "scene",
  );

  constructor(private readonly table: StoryTable) {}

  restart(lines: Line[], earlier: string | null) {
    const seen = new Set(this.lines.value.map(({ id }) => id));
    this.fresh.value = seen.size
      ? lines.filter(({ id }) => !seen.has(id)).slice(-LATEST_LINES)
      : [];
    this.live.value = [];
    this.lines.value = lines;
    this.stars.value = {};
    this.earlier.value = earlier;
    this.revision.value++;
    const played = lines.findLast(isOutcome) ?? lines.findLast(({ style }) => style === "note");
    const heardAt = recall<number>(`heard:${this.table.id}`) ?? toldAt(played);
    if (Date.now() - heardAt > LONG_ABSENCE_MS) this.returning.value = true;
    this.noteTime();
  }

  extend(lines: Line[]) {
    if (
      !this.standing.value.some(({ strikes }) => !strikes) ||
      lines.some(({ strikes }) => strikes)
    )
      this.revision.value++;
    this.lines.value = [...this.lines.value, ...lines];
    this.fresh.value = this.live.value = lines;
    this.noteTime();
  }

  edit(edits: Record<string, EditedQuote>) {
    this.lines.value = this.lines.value.map((line) => {
      const edit = edits[line.id];
      if (!edit) return line;
      const text = `${split(line).lead}\n${edit.quote}`;
      return { ...line, text, markdown: edit.markdown, edited: true };
    });
    this.revision.value++;
  }

  changeStars(stars: Record<string, string[]>) {
    this.stars.value = { ...this.stars.value, ...stars };
  }

  /** Gives the lines of a scene that follow the line `last`, or none if that line is not held here. */
  sceneAfter(scene: string, last: string): Line[] {
    const at = this.standing.value.findIndex(({ id }) => id === last);
    if (at < 0) return [];
    const later = this.standing.value
      .slice(at + 1)
      .filter(({ id, strikes }) => id !== scene && !strikes);
    const end = later.findIndex(isHeading);
    return end < 0 ? later : later.slice(0, end);
  }

  async loadEarlier() {
    const address = this.earlier.value;
    if (!address) return;
    const query = new URL(address, location.href).search;
    const page = await this.table.api(`story${query}`);
    if (this.earlier.value !== address) return;
    this.lines.value = [...page.story, ...this.lines.value];
    this.earlier.value = page.earlier;
  }

  /** Lets go of old lines, so that a long evening costs a phone no more than a short one. */
  shorten() {
    if (this.lines.value.length <= MOST_LINES) return;
    const kept = this.lines.value.slice(-MOST_LINES / 2);
    this.lines.value = kept;
    this.revision.value++;
    this.earlier.value = this.table.path(`story?before=${encodeURIComponent(kept[0]?.id ?? "")}`);
  }

  private noteTime() {
    if (!this.table.viewKey) remember(`heard:${this.table.id}`, Date.now());
  }
}
