import { batch, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { warn } from "../ui/Notices";
import type { Answers, ReplyBody } from "../wire/connection";
import type { ActionMessage, OfferView, ServerMessage, Tap } from "../wire/types";
import { newRequest } from "./draft";
import { Drafts } from "./drafts";
import { isMine } from "./layout";
import { TableState } from "./state";

const NOT_SENT = "The table was out of reach, so nothing was sent. Try again.";
const ONLY_LOOKING = "You are only looking. Go back to your own screen to act.";
/** The most prompts whose forms the server may send unasked after an action. */
const MOST_PROMPTS = 8;

const answering = ({ id }: OfferView, answers: Answers) => ({
  offer: id,
  answers: answers as ActionMessage["answers"],
});

/** One live view of a table, and all that its seat can do there. A page may open several. */
export class Table extends TableState {
  readonly drafts: Drafts = new Drafts(this, `drafts:${this.id}:${this.viewKey}`);
  /** How many of this view's actions await their replies. */
  readonly acting = signal(0);
  /** This device's last accepted action: whether it answered a prompt, and the step it led to. */
  readonly acted = signal<{ answered: boolean; prompted: string | undefined } | undefined>(
    undefined,
  );
  /** The character that this device has just made, whose sheet should open. */
  readonly made = signal("");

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

  /**
   * Sends an action, and leaves any refusal for the caller to show.
   * With `remarks`, it is refused as stale if its preview would now say anything else.
   */
  async send(
    offer: OfferView,
    answers: Answers,
    request = newRequest(),
    remarks?: string[],
  ): Promise<ReplyBody> {
    if (this.as) return { error: ONLY_LOOKING };
    if (!this.connection.open) return { error: NOT_SENT };
    const known = new Set(
      this.offers.value.filter((other) => other.id !== offer.id).map(({ id }) => id),
    );
    const cast = this.layout.value.roster;
    const prompts = offer.group === "play" || offer.group === "override" ? MOST_PROMPTS : 0;
    this.acting.value++;
    const action = { do: "act", request, prompts, ...answering(offer, answers) } as const;
    const reply = await this.connection.ask(remarks ? { ...action, remarks } : action);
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
    if (!offer.grave) {
      const checked = this.isGm && offer.group === "edit";
      const { error, stale } = await this.send(
        offer,
        answers,
        newRequest(),
        checked ? [] : undefined,
      );
      const doesMore = checked && stale && this.offers.value.some(({ id }) => id === offer.id);
      if (!doesMore) {
        if (error) warn(error);
        return !error;
      }
    }
    await this.open(offer, answers);
    return false;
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

  protected override hear(message: ServerMessage) {
    super.hear(message);
    if ("sections" in message) this.drafts.follow(this.offers.value);
  }
}

export const TableContext = createContext<Table | undefined>(undefined);

/** Whether odds are shown. A form in the lobby has no table, and so no odds. */
export const useOddsOn = () => useContext(TableContext)?.oddsOn.value ?? false;

export const useTable = () => useContext(TableContext) as Table;
