import { useState } from "preact/hooks";
import { credentialsFor, keepCredentials, recall, remember } from "../device";
import { go } from "../route";
import { Problem } from "../ui/Notices";
import { useAnswer } from "../ui/useAnswer";
import { useAttempt } from "../ui/useAttempt";
import { openEarly } from "../wire/earlySocket";
import { api, type Refusal, tablePath } from "../wire/http";
import type { Invitation, InvitedSeat, ReturnRequest, SeatToken } from "../wire/types";
import { CardPage } from "./CardPage";
import { seatOf, takeSeat, tokenInUse } from "./heldSeats";
import { Waiting } from "./Waiting";

const enter = (table: string) => go(`table/${table}`, { replace: true });

async function enterBy(table: string, path: string, body: object) {
  await takeSeat(table, (await api<SeatToken>(tablePath(table, path), { body })).token);
  enter(table);
}

function readDoor(table: string, name = "") {
  const { invite = "" } = credentialsFor(table);
  return api<Invitation>(tablePath(table, "door"), { body: { invite, name } });
}

/** Opens an invite. Someone who opens it a second time gets their own seat back, not another. */
async function openInvite(table: string) {
  if (await seatOf(table, tokenInUse(table))) {
    enter(table);
    return undefined;
  }
  return readDoor(table);
}

export function Join({ table }: { table: string }) {
  const { answer: door, refusal } = useAnswer(() => openInvite(table), [table]);
  const [name, setName] = useState(recall<string>("name") ?? "");
  const [namesake, setNamesake] = useState<InvitedSeat | undefined>(undefined);
  const [returning, setReturning] = useState(credentialsFor(table).returning);
  const [ending, setEnding] = useState("");
  const { attempt, busy, problem } = useAttempt();
  const { invite } = credentialsFor(table);
  const prepareSocket = () => openEarly(tablePath(table, "live"));
  function wait(request: typeof returning, reason = "") {
    keepCredentials(table, { returning: request });
    setReturning(request);
    setNamesake(undefined);
    setEnding(reason);
  }
  // A request outlasts a change of the invite.
  if (returning && (door || refusal)) {
    return (
      <CardPage title={door?.title ?? "Coming back"} game={door?.game}>
        <Waiting table={table} {...returning} onEnd={(reason) => wait(undefined, reason)} />
      </CardPage>
    );
  }
  if (refusal) return <CardPage title="No way in" reason={refusal.message} />;
  if (!door) return null;
  const askFor = (seat: InvitedSeat) =>
    attempt(async () => {
      const path = tablePath(table, `seats/${encodeURIComponent(seat.id)}/return`);
      wait({ ...(await api<ReturnRequest>(path, { body: { invite } })), name: seat.name });
    });
  function join(event: Event) {
    event.preventDefault();
    remember("name", name);
    setEnding("");
    prepareSocket();
    attempt(() => enterBy(table, "seats", { invite, name }).catch(findNamesake));
  }
  /** A name may be refused because it is this same person's, from another device. */
  async function findNamesake(refusal: Refusal) {
    if (refusal.status !== 400) throw refusal;
    const { seats, named } = await readDoor(table, name);
    const taken = seats.find((seat) => seat.id === named && seat.can_return);
    if (!taken) throw refusal;
    setNamesake(taken);
  }
  if (namesake) {
    return (
      <CardPage title={door.title} game={door.game}>
        <p>
          <b dir="auto">{namesake.name}</b> already has a seat here. Is that you?
        </p>
        <Problem>{problem}</Problem>
        <button type="button" class="button primary" onClick={() => askFor(namesake)}>
          Yes, ask for my seat
        </button>
        <button type="button" class="button" onClick={() => setNamesake(undefined)}>
          No, pick another name
        </button>
      </CardPage>
    );
  }
  const players = door.seats.filter((seat) => seat.can_return);
  return (
    <CardPage title={door.title} game={door.game}>
      {players.length > 0 ? (
        <section class="returning" aria-labelledby="returning">
          <p id="returning">Played here before? Tap your name.</p>
          {players.map((seat) => (
            <button key={seat.id} type="button" class="button" onClick={() => askFor(seat)}>
              <bdi>{seat.name}</bdi>
            </button>
          ))}
        </section>
      ) : (
        <p class="muted">{door.game.blurb}</p>
      )}
      <Problem>{ending || problem}</Problem>
      <form class="form" onSubmit={join} onInput={prepareSocket}>
        <div class="field">
          <label for="name">Your name</label>
          <input
            id="name"
            type="text"
            required
            autocomplete="given-name"
            enterkeyhint="go"
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </div>
        <button type="submit" class="button primary" aria-busy={busy}>
          Join the table
        </button>
      </form>
    </CardPage>
  );
}

/** Moves a seat here. It waits for a tap, so that a chat app's preview cannot use up the code. */
export function MoveSeat({ table }: { table: string }) {
  const { attempt, busy, problem } = useAttempt();
  const held = useAnswer(() => seatOf(table, credentialsFor(table).token), [table]).answer;
  const claim = () =>
    attempt(() => enterBy(table, "claim", { code: credentialsFor(table).code ?? "" }));
  return (
    <CardPage title="Move a seat here" reason={problem}>
      <p class="muted">The seat keeps its characters and notes. Its old device is signed out.</p>
      {held && (
        <p class="remark">
          This browser already has {held.isGm ? "the GM’s seat" : `the seat of ${held.name}`}, and
          will keep it: the menu switches between them. If the link is meant for someone else, pass
          it on unused.
        </p>
      )}
      <button type="button" class="button primary" aria-busy={busy} onClick={claim}>
        Take the seat
      </button>
      {held && <a href={`#/table/${table}`}>Back to the table</a>}
    </CardPage>
  );
}
