import { batch, computed, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { wantsOdds } from "../device";
import { warn } from "../ui/Notices";
import type { Answers } from "../wire/connection";
import { Connection, type ReplyBody } from "../wire/connection";
import { api, tablePath } from "../wire/http";
import type {
  ActionMessage,
  Greeting,
  Hello,
  NextRoll,
  OfferView,
  Outline,
  Section,
  ServerMessage,
  TableInfo,
  Tap,
  Update,
} from "../wire/types";
import { newRequest } from "./draft";
import { Drafts } from "./drafts";
import { arrange, isMine } from "./layout";
import { OfferIndex } from "./offerIndex";
import { Story } from "./story";

const NOT_SENT = "The table was out of reach, so nothing was sent. Try again.";
const ONLY_LOOKING = "You are only looking. Go back to your own screen to act.";
/** The most prompts whose forms the server may send unasked after an action. */
const MOST_PROMPTS = 8;

type Place = Pick<Hello, "seat" | "role" | "game">;

const answering = ({ id }: OfferView, answers: Answers) => ({
  offer: id,
  answers: answers as ActionMessage["answers"],
});

/** One live view of a table, and all that its seat can do there. A page may open several. */
export class Table {
  /** The seat, its role and the game. They are unknown until the server says hello. */
  readonly place = signal<Place | undefined>(undefined);
  /** Why the server closed this view for good, if it has. */
  readonly dismissal = signal("");
  readonly info = signal<TableInfo>({ title: "", paused: false, odds: false, seats: [] });
  /** Counts the changes of house rules that this view has heard of. */
  readonly ruleChanges = signal(0);
  readonly present = signal<string[]>([]);
  readonly sections = signal<[key: string, section: Section][]>([]);
  /** Counts the events that may change what a form says: news, and this view's own actions. */
  readonly revision = signal(0);
  /** How many of this view's actions await their replies. */
  readonly acting = signal(0);
  /** On a TV, the roll that is about to be made. */
  readonly nextRoll = signal<NextRoll | undefined>(undefined);
  /** Every scene and person. Only the GM's view of the scene `none` is sent it. */
  readonly outline = signal<Outline | undefined>(undefined);
  readonly offers = computed(() => this.sections.value.flatMap(([, { offers = [] }]) => offers));
  private readonly index = new OfferIndex(this.offers);
  readonly oddsOn = computed(() => this.info.value.odds && wantsOdds.value);
  /** The characters that this seat has claimed. */
  readonly characters = computed(
    () => this.info.value.seats.find(({ id }) => id === this.place.value?.seat)?.characters ?? [],
  );
  /** The section of the sheet that is open. Its offers are shown on that sheet alone. */
  readonly sheetSection = computed(() => this.sections.value.find(([, { sheet }]) => sheet)?.[1]);
  /** The character that this device has just made, whose sheet should open. */
  readonly made = signal("");
  readonly layout = computed(() =>
    arrange(this.laidOut(), this.isGm ? [] : this.characters.value, this.info.value.seats),
  );
  /** This device's last accepted action: whether it answered a prompt, and the step it led to. */
  readonly acted = signal<{ answered: boolean; prompted: string | undefined } | undefined>(
    undefined,
  );
  /** Counts changes of the invite, so that every copy of it on the screen follows. */
  readonly invites = signal(0);
  /** Counts the players who have been removed while this page was open. Each ended the invite. */
  readonly departures = signal(0);
  readonly token: string;
  /** The player whose seat the GM is looking through, unable to act. */
  readonly as: string | undefined;
  /** The scene or person that the GM is preparing in this view, which has no story. */
  readonly scene: string | undefined;
  /** Tells this view from others of the same table. It is blank for the seat's usual view. */
  readonly viewKey: string;
  readonly story: Story;
  readonly drafts: Drafts;
  readonly connection: Connection;

  constructor(
    readonly id: string,
    greeting: Greeting,
  ) {
    const { token, ...view } = greeting;
    this.token = token;
    this.as = view.as;
    this.scene = view.scene;
    this.viewKey = Object.values(view).filter(Boolean).join();
    this.story = new Story(this);
    this.drafts = new Drafts(this, `drafts:${id}:${this.viewKey}`);
    this.connection = new Connection(this.path("live"), greeting, (message) =>
      batch(() => this.hear(message)),
    );
  }

  get isGm() {
    return this.place.value?.role === "gm";
  }

  /** The address of a character's sheet in this view. */
  sheetLink(id: string) {
    return `#/table/${this.id}/${this.scene ? `prepare/${this.scene}` : "sheet"}/${id}`;
  }

  /** Asks for a character's sheet and its changes, or with a blank id for no more. */
  followSheet(about: string) {
    this.connection.greeting = { ...this.connection.greeting, sheet: about };
    return this.connection.ask({ do: "sheet", about });
  }

  path(rest: string) {
    return tablePath(this.id, rest);
  }

  /** Calls this table's HTTP API as this seat. */
  api<Answer>(path: string, body?: unknown) {
    return api<Answer>(this.path(path), { token: this.token, body });
  }

  /** This seat's offer of a verb, its own before one made in a player's place. */
  offer(verb: string, about?: string): OfferView | undefined {
    return this.index.find(verb, about);
  }

  preview(
    offer: OfferView,
    answers: Answers = {},
    detail = false,
    folded = false,
    closed = false,
  ): Promise<ReplyBody> {
    const isUntouched = folded && !detail && !Object.keys(answers).length;
    // An option's preview comes unasked only as it is needed for a button.
    const fits = isUntouched && (closed || offer.weight === "prompt");
    const sent = fits ? this.connection.unasked.get(offer.id) : undefined;
    this.connection.unasked.delete(offer.id);
    const look = { do: "preview", detail, folded, ...answering(offer, answers) } as const;
    return sent ?? this.connection.ask(closed ? { ...look, closed } : look);
  }

  /** Sends an action, and leaves any refusal for the caller to show. */
  async send(offer: OfferView, answers: Answers, request = newRequest()): Promise<ReplyBody> {
    if (this.as) return { error: ONLY_LOOKING };
    if (!this.connection.open) return { error: NOT_SENT };
    const known = new Set(
      this.offers.value.filter((other) => other.id !== offer.id).map(({ id }) => id),
    );
    const cast = this.layout.value.roster;
    const prompts = offer.group === "play" || offer.group === "override" ? MOST_PROMPTS : 0;
    this.acting.value++;
    const action = { do: "act", request, prompts, ...answering(offer, answers) } as const;
    const reply = await this.connection.ask(action);
    batch(() => {
      this.acting.value--;
      this.revision.value++;
    });
    if (reply.error) return reply;
    const { steps, roster } = this.layout.value;
    if (offer.verb === "create-character" && this.place.value?.game.has_sheets) {
      // Others may have made theirs in the same moment.
      const claimed = this.info.value.seats.flatMap(({ characters }) => characters);
      const isOurs = (id: string) => this.characters.value.includes(id) || !claimed.includes(id);
      this.made.value = roster.findLast((id) => !cast.includes(id) && isOurs(id)) ?? "";
    }
    const next = steps.find((step) => isMine(step) && step.offers.some(({ id }) => !known.has(id)));
    this.acted.value = { answered: offer.weight === "prompt", prompted: next?.key };
    return reply;
  }

  /**
   * Sends an action with no form, and shows any refusal. Returns whether it was done.
   * One that is grave, or an edit of the GM's that would do more than it says, opens its form instead.
   */
  async act(offer: OfferView, answers: Answers = {}) {
    const checked = this.isGm && offer.group === "edit" && this.connection.open;
    if (offer.grave || (checked && (await this.preview(offer, answers)).preview?.remarks.length)) {
      await this.open(offer, answers);
      return false;
    }
    const { error } = await this.send(offer, answers);
    if (error) warn(error);
    return !error;
  }

  /** Opens an offer's form, with some answers filled in. */
  open(offer: OfferView, answers: Answers = {}) {
    return this.drafts.open(offer, answers);
  }

  /** What a tap does for this seat, or nothing if it lacks the offer. */
  shortcut(tap: Tap | undefined) {
    const offer = tap && this.offer(tap.verb, tap.about);
    if (!tap || !offer) return undefined;
    const run = () => {
      if (tap.at_once) return this.act(offer, tap.answers);
      return tap.answers ? this.open(offer, tap.answers) : this.drafts.take(offer);
    };
    return { label: offer.label, run };
  }

  /** The sections for the table's own screen. Where there are sheets, the editor is the GM's. */
  private laidOut(): [string, Section][] {
    const sections = this.sections.value.filter(([, { sheet }]) => !sheet);
    if (this.isGm || !this.place.value?.game.has_sheets) return sections;
    return sections.map(([key, section]) => [
      key,
      { ...section, offers: section.offers?.filter(({ verb }) => verb !== "edit") ?? [] },
    ]);
  }

  private hear(message: ServerMessage) {
    if (message.is === "bye") this.dismissal.value = message.error;
    if (message.is === "outline") this.outline.value = message;
    if (message.is === "hello" || message.is === "present") this.present.value = message.present;
    if (message.is === "roll-in-hand") this.nextRoll.value = message;
    if (message.is === "hello") {
      this.nextRoll.value = undefined;
      const { seat, role, game, story, earlier } = message;
      this.place.value = { seat, role, game };
      this.update([], message);
      this.story.restart(story, earlier);
    }
    if (message.is === "news") {
      this.update(this.sections.value, message);
      if (message.story) this.story.extend(message.story);
      if (message.new_rules) this.ruleChanges.value++;
      if (message.stars) this.story.changeStars(message.stars);
      if (message.edits) this.story.edit(message.edits);
    }
  }

  private update(known: [string, Section][], { sections, table, story }: Hello | Update) {
    // An action may change what a form says and no section, so the story counts too.
    if (sections || table || story) this.revision.value++;
    if (table) {
      const invited = this.info.value.seats.filter(({ role, bot }) => role === "player" && !bot);
      if (invited.some(({ id }) => !table.seats.some((seat) => seat.id === id)))
        this.departures.value++;
      this.info.value = table;
    }
    if (!sections) return;
    this.sections.value = Object.entries({ ...Object.fromEntries(known), ...sections })
      .filter((entry): entry is [string, Section] => entry[1] !== null)
      .sort(([one], [other]) => (one < other ? -1 : 1));
    this.drafts.follow(this.offers.value);
  }
}

export const TableContext = createContext<Table | undefined>(undefined);

/** Whether odds are shown. A form in the lobby has no table, and so no odds. */
export const useOddsOn = () => useContext(TableContext)?.oddsOn.value ?? false;

export const useTable = () => useContext(TableContext) as Table;
