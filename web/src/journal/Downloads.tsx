import { useState } from "preact/hooks";
import { useTable } from "../table/table";
import { Icon } from "../ui/Icon";
import { Switch } from "../ui/Switch";
import { download, type Query } from "./fetching";

export interface File {
  path: string;
  label: string;
  query?: Query;
}

/** Files are safe to hand round, unless someone asks for their secrets. */
export function Downloads({ title, files }: { title: string; files: File[] }) {
  const table = useTable();
  const [secrets, setSecrets] = useState(false);
  const [busy, setBusy] = useState("");
  async function save({ path, label, query }: File) {
    if (busy) return;
    setBusy(label);
    await download(table, path, { ...query, ...(!secrets && { for: "players" }) });
    setBusy("");
  }
  return (
    <section class="card downloads" aria-label={title}>
      <h3 class="caption">{title}</h3>
      <div class="buttons">
        {files.map((file) => (
          <button
            key={file.label}
            type="button"
            class="button small"
            aria-busy={busy === file.label}
            onClick={() => save(file)}
          >
            <Icon name="download" />
            {file.label}
          </button>
        ))}
      </div>
      <Switch on={secrets} onChange={setSecrets}>
        {table.isGm ? "With all that is hidden from the players" : "With my own secrets"}
      </Switch>
      <p class="hint">
        {secrets ? "For your eyes only." : "Safe to share: it holds only what everyone has seen."}
      </p>
    </section>
  );
}
