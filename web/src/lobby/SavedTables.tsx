import { useState } from "preact/hooks";
import { allCredentials, credentialsFor, hostKey } from "../device";
import { Emblem } from "../look/Backdrop";
import { dressed, HOUSE } from "../look/theme";
import { go } from "../route";
import { Confirm } from "../ui/Dialog";
import { IconButton } from "../ui/Icon";
import { Problem, warn } from "../ui/Notices";
import { dayOf } from "../ui/phrases";
import { useAnswer } from "../ui/useAnswer";
import { api, request, tablePath } from "../wire/http";
import type { GameInfo, SavedTable, SeatToken, TableList } from "../wire/types";
import { chooseSeat, takeSeat } from "./heldSeats";

/** Only the host is told all of it. Other devices list what they remember. */
type Saved = Partial<SavedTable> & { table: string };

const DAY_MS = 24 * 60 * 60 * 1000;

/** Opens a table with this device's usual seat, or else with the GM's, which the host's key reissues. */
async function resume(table: string, { reissue = !credentialsFor(table).token } = {}) {
  if (reissue) {
    const { token } = await api<SeatToken>(tablePath(table, "gm"), {
      token: hostKey(),
      body: {},
    });
    await takeSeat(table, token);
  }
  chooseSeat(table, "");
  go(`table/${table}`);
}

/** Lists every table for the host, and for anyone else those where this device has a seat. */
async function list(): Promise<Saved[]> {
  const token = hostKey();
  if (token) return (await api<TableList>("api/tables", { token })).tables;
  const seated = Object.entries(allCredentials()).filter(([, { token, title }]) => token && title);
  return seated.map(([table, { game, title }]) => ({ table, game, title }));
}

function lastPlayed(seconds: number) {
  const midnight = (time: number) => new Date(time).setHours(0, 0, 0, 0);
  const days = Math.round((midnight(seconds * 1000) - midnight(Date.now())) / DAY_MS);
  if (days > -14) return new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(days, "day");
  return dayOf(seconds);
}

export function SavedTables({ games }: { games: GameInfo[] }) {
  const [deleted, setDeleted] = useState("");
  const [doomed, setDoomed] = useState<Saved | undefined>(undefined);
  const { answer: tables, refusal } = useAnswer(list, [deleted]);
  if (!tables?.length) return <Problem>{refusal?.message}</Problem>;
  const remove = ({ table }: Saved) =>
    request(tablePath(table), { token: hostKey(), method: "DELETE" }).then(
      () => setDeleted(table),
      warn,
    );
  return (
    <section aria-labelledby="saved">
      <h2 id="saved">Carry on</h2>
      <ul class="saved">
        {tables.map((saved) => {
          const game = games.find(({ name }) => name === saved.game);
          const theme = game?.theme ?? HOUSE;
          return (
            <li key={saved.table} class="card" {...dressed(theme)}>
              <button type="button" onClick={() => resume(saved.table).catch(warn)}>
                <Emblem theme={theme} />
                <span>
                  <b dir="auto">{saved.title}</b>{" "}
                  <span class="hint">
                    {[game?.title, saved.updated && lastPlayed(saved.updated)]
                      .filter(Boolean)
                      .join(" · ")}
                  </span>
                </span>
              </button>
              {hostKey() && (
                <IconButton
                  icon="trash"
                  label={`Delete ${saved.title}`}
                  onClick={() => setDoomed(saved)}
                />
              )}
            </li>
          );
        })}
      </ul>
      {doomed && (
        <Confirm
          title={`Delete “${doomed.title}”?`}
          verb="Delete for good"
          onConfirm={() => remove(doomed)}
          onClose={() => setDoomed(undefined)}
        >
          Its characters, notes and whole story will be gone. This cannot be undone.
        </Confirm>
      )}
    </section>
  );
}

/** Gives the host the GM's seat again, and signs out the device that had it. */
export const takeGmSeat = (table: string) =>
  resume(table, { reissue: true }).then(() => location.reload(), warn);
