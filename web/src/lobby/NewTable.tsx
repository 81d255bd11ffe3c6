import { useState } from "preact/hooks";
import { hostKey, keepPass, recall, remember } from "../device";
import { go } from "../route";
import { Dialog } from "../ui/Dialog";
import { Problem } from "../ui/Notices";
import { api } from "../wire/http";
import type { Game } from "../wire/shapes";

const EMPTY = { name: "", title: "An empty table", blurb: "Bring your own characters and story." };

export function NewTable({ game, onClose }: { game: Game; onClose(): void }) {
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState(false);
  async function create(form: HTMLFormElement) {
    const { starter, title, name } = Object.fromEntries(new FormData(form));
    const body = {
      game: game.name,
      starter: starter || false,
      title: title || undefined,
      name: name || undefined,
    };
    remember("name", name || undefined);
    const { table, token } = await api<{ table: string; token: string }>("api/tables", {
      token: hostKey(),
      body,
    });
    keepPass(table, { token });
    go(`table/${table}`);
  }
  return (
    <Dialog title={game.title} kicker="New table" onClose={onClose}>
      <form
        class="form"
        onSubmit={(event) => {
          event.preventDefault();
          if (busy) return;
          setBusy(true);
          create(event.currentTarget)
            .catch(({ message }) => setProblem(message))
            .finally(() => setBusy(false));
        }}
      >
        <fieldset class="field">
          <legend>Start with</legend>
          <div class="choices" data-layout="rows">
            {[...game.starters, EMPTY].map(({ name, title, blurb }, at) => (
              <label key={name} class="choice">
                <input type="radio" name="starter" value={name} defaultChecked={at === 0} />
                <span class="choice-words">
                  <span class="choice-label">{title}</span>
                  <span class="hint"> {blurb}</span>
                </span>
              </label>
            ))}
          </div>
        </fieldset>
        <div class="pair">
          <label class="field">
            Your name
            <input
              type="text"
              name="name"
              autocomplete="given-name"
              placeholder={game.gm}
              defaultValue={recall<string>("name")}
            />
          </label>
          <label class="field">
            The table’s name
            <input type="text" name="title" autocomplete="off" placeholder="Optional" />
          </label>
        </div>
        <p class="hint">{game.credit}</p>
        <div class="confirm">
          <Problem>{problem}</Problem>
          <button type="submit" class="button primary" aria-busy={busy}>
            Open the table
          </button>
        </div>
      </form>
    </Dialog>
  );
}
