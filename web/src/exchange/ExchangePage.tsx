import type { CharacterList } from "../wire/types";
import "./exchange.css";
import { OfferButton } from "../forms/OfferButton";
import { Book } from "../reading/Book";
import { download, useFetched } from "../reading/fetching";
import { useTable } from "../table/table";
import { Icon } from "../ui/Icon";
import { Problem } from "../ui/Notices";
import { useAttempt } from "../ui/useAttempt";
import { Importing } from "./Importing";
import { SaveAdventure } from "./SaveAdventure";

function Download({ path, label }: { path: string; label: string }) {
  const table = useTable();
  const { attempt, busy } = useAttempt();
  const save = () => attempt(() => download(table, path));
  return (
    <button type="button" class="button small" aria-busy={busy} onClick={save}>
      <Icon name="download" />
      <span dir="auto">{label}</span>
    </button>
  );
}

function Characters() {
  const table = useTable();
  const { answer, refusal } = useFetched<CharacterList>(
    "characters",
    {},
    table.layout.value.roster.join(),
  );
  if (!answer?.characters.length) return <Problem>{refusal?.message}</Problem>;
  return (
    <section class="card exchange" aria-label="Export a character">
      <h3 class="caption">Export a character</h3>
      <div class="buttons">
        {answer.characters.map(({ id, name }) => (
          <Download key={id} path={`characters/${id}`} label={name} />
        ))}
      </div>
      <p class="hint">
        Any table can import one, whatever its game.
        {table.isGm && " Your file holds their secrets too. A player’s own export does not."}
      </p>
    </section>
  );
}

/** Offers a game's files of one scene, if it has them. */
function Scenarios() {
  const table = useTable();
  const offers = ["save-scenario", "load-scenario"].flatMap((verb) => table.offer(verb) ?? []);
  if (!offers.length) return null;
  return (
    <section class="card exchange" aria-label="One scene">
      <h3 class="caption">One scene</h3>
      <div class="buttons">
        {offers.map((offer) => (
          <OfferButton key={offer.key} offer={offer} class="small" />
        ))}
      </div>
    </section>
  );
}

export function ExchangePage() {
  const table = useTable();
  return (
    <Book title="Import and export" SearchResults={undefined}>
      {!table.as && <Importing />}
      {table.isGm && <SaveAdventure />}
      <Scenarios />
      {table.isGm && (
        <section class="card exchange" aria-label="Export the campaign">
          <h3 class="caption">Export the campaign</h3>
          <div class="buttons">
            <Download path="export" label="The whole campaign" />
          </div>
          <p class="hint">
            Everything as it stands, with its history and every secret, but nobody’s link. Import it
            from “All tables” on any tableside.
          </p>
        </section>
      )}
      <Characters />
    </Book>
  );
}
