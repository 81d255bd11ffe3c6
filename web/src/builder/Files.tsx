/** Takes a draft to and from files, and to the host's saved games. */

import { useState } from "preact/hooks";
import { hostKey } from "../device";
import { useTable } from "../table/table";
import { Confirm, Dialog } from "../ui/Dialog";
import { Problem, tell, warn } from "../ui/Notices";
import { Row } from "../ui/Row";
import { saveFile } from "../ui/saving";
import { useAttempt } from "../ui/useAttempt";
import { useFilePicker } from "../ui/useFilePicker";
import { api } from "../wire/http";
import type {
  DefinitionFile,
  LoadedDraft,
  OpenedBuilder,
  SavedGameInfo,
  SavedGameList,
} from "../wire/types";
import { nameOf } from "./tree";
import { useWorkbench } from "./workbench";

const LARGEST_FILE = 1_000_000;

async function base64Of(file: File) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function Files({ onClose }: { onClose(): void }) {
  const bench = useWorkbench();
  const game = useTable().place.value?.game.name;
  const { attempt, problem } = useAttempt();
  const [remarks, setRemarks] = useState<string[]>([]);
  const [namesake, setNamesake] = useState<SavedGameInfo>();
  const picker = useFilePicker(([file]) => file && attempt(() => load(file)));
  const draft = bench.draft.value;
  const name = nameOf(draft.definition).trim();
  function done(news: string) {
    onClose();
    tell(news);
  }
  async function download() {
    const { text } = await bench.api<DefinitionFile>("definition/file", draft);
    saveFile(`${name || "game"}.toml`, new Blob([text], { type: "application/octet-stream" }));
    onClose();
  }
  async function load(file: File) {
    if (file.size > LARGEST_FILE) throw new Error("That file is too large: the limit is 1 MB.");
    const body = { draft, name: file.name, data: await base64Of(file) };
    const loaded = await bench.api<LoadedDraft>("definition/load", body);
    bench.replace(loaded.draft);
    if (loaded.remarks.length) setRemarks(["The file is in your draft.", ...loaded.remarks]);
    else done("The file is in your draft.");
  }
  async function save(replaces = "") {
    await api("api/saved-games", { token: hostKey(), body: { game, draft, replaces } });
    done("It is among your games, in the lobby.");
  }
  async function saveOrAsk() {
    const { games } = await api<SavedGameList>("api/saved-games", { token: hostKey() });
    const same = games.find((o) => o.game === game && o.title.toLowerCase() === name.toLowerCase());
    return same ? setNamesake(same) : save();
  }
  async function discard() {
    bench.reopen(await bench.api<OpenedBuilder>("definition"), { undoably: true });
    done("The draft is discarded. Undo brings it back.");
  }
  return (
    <Dialog title="Files" onClose={onClose}>
      <Problem>{problem}</Problem>
      {remarks.length > 0 && (
        <p class="remark" role="status">
          {remarks.join("\n")}
        </p>
      )}
      <div class="rows">
        {hostKey() && (
          <Row hint="Start new tables from it in the lobby." onClick={() => attempt(saveOrAsk)}>
            Save among my games
          </Row>
        )}
        <Row hint="A TOML file, to share or to edit by hand." onClick={() => attempt(download)}>
          Download
        </Row>
        <Row
          hint="A game’s TOML replaces the draft. A Fari template or character adds to it."
          onClick={picker.open}
        >
          Load a file
        </Row>
        {bench.isChanged && (
          <Row hint="Go back to what the table plays now." onClick={() => attempt(discard)}>
            Discard the draft
          </Row>
        )}
      </div>
      {picker.input}
      {namesake && (
        <Confirm
          title={`Replace “${namesake.title}”?`}
          verb="Replace it"
          onConfirm={() => save(namesake.id).catch(warn)}
          onClose={() => setNamesake(undefined)}
        >
          You have a saved game of that name. Tables that were started from it do not change.
        </Confirm>
      )}
    </Dialog>
  );
}
