import { batch, computed, signal } from "@preact/signals";
import { wantsOdds } from "../device";
import { Connection } from "../wire/connection";
import { api, tablePath } from "../wire/http";
import type {
  Greeting,
  Hello,
  NextRoll,
  OfferView,
  Outline,
  Section,
  ServerMessage,
  TableInfo,
  Update,
} from "../wire/types";
import { arrange } from "./layout";
import { OfferIndex } from "./offerIndex";
import { Story } from "./story";
import { keepingUnchanged } from "./unchanged";

type Place = Pick<Hello, "seat" | "role" | "game">;

/** What one connection has heard of a table. */
export class TableState {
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
  readonly layout = computed(() =>
    arrange(this.laidOut(), this.isGm ? [] : this.characters.value, this.info.value.seats),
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

  /** The sections for the table's own screen. Where there are sheets, the editor is the GM's. */
  private laidOut(): [string, Section][] {
    const sections = this.sections.value.filter(([, { sheet }]) => !sheet);
    if (this.isGm || !this.place.value?.game.has_sheets) return sections;
    return sections.map(([key, section]) => [
      key,
      { ...section, offers: section.offers?.filter(({ verb }) => verb !== "edit") ?? [] },
    ]);
  }

  protected hear(message: ServerMessage) {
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
    const before = Object.fromEntries(known);
    this.sections.value = Object.entries({ ...before, ...keepingUnchanged(before, sections) })
      .filter((entry): entry is [string, Section] => entry[1] !== null)
      .sort(([one], [other]) => (one < other ? -1 : 1));
  }
}
