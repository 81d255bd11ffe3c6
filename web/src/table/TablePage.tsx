import { useEffect, useMemo, useState } from "preact/hooks";
import { hostKey, keepPass, passFor } from "../device";
import { Doorway } from "../lobby/Doorway";
import { resume } from "../lobby/SavedTables";
import { ThemeContext, usePageTheme } from "../look/theme";
import { warn } from "../ui/Notices";
import { Announcer } from "./Announcer";
import { Outage } from "./Banners";
import { Screen } from "./Screen";
import { Tv } from "./Tv";
import { Table, TableContext } from "./table";

function NoSeat({ id, reason }: { id: string; reason: string }) {
  const takeBack = () => resume(id, { reissue: true }).then(() => location.reload(), warn);
  return (
    <Doorway title="You have no seat here" reason={reason}>
      {hostKey() && (
        <button type="button" class="button primary" onClick={takeBack}>
          Take the GM’s seat on this device
        </button>
      )}
      {passFor(id).invite && (
        <a class="button" href={`#/join/${id}`}>
          Join the table
        </a>
      )}
    </Doorway>
  );
}

function Seated({ id, token, tv }: { id: string; token: string; tv: boolean }) {
  const [as, setAs] = useState<string | undefined>(undefined);
  const table = useMemo(() => new Table(id, token, as), [as]);
  const place = table.place.value;
  const farewell = table.farewell.value;
  const { title } = table.facts.value;
  usePageTheme(place?.game.theme);
  useEffect(() => () => table.connection.close(), [table]);
  useEffect(() => {
    if (farewell && as) setAs(undefined);
    // The lobby lists the tables whose titles it knows.
    else if (!tv && (place || farewell))
      keepPass(id, { title: farewell ? undefined : title, game: place?.game.name });
  }, [farewell, title]);
  if (farewell && !as) return <NoSeat id={id} reason={farewell} />;
  return (
    <TableContext value={table} key={as}>
      <Outage />
      {place ? (
        <ThemeContext value={place.game.theme}>
          {place.role === "screen" ? (
            <Tv game={place.game} />
          ) : (
            <Screen game={place.game} viewAs={setAs} />
          )}
          <Announcer />
        </ThemeContext>
      ) : (
        <main class="loading">Opening the table…</main>
      )}
    </TableContext>
  );
}

export function TablePage({ id, tv }: { id: string; tv: boolean }) {
  const [token] = useState(() => passFor(id)[tv ? "screen" : "token"]);
  if (token) return <Seated id={id} token={token} tv={tv} />;
  return <NoSeat id={id} reason="This address alone lets nobody in. Ask the GM for the invite." />;
}
