import { split } from "../table/story";
import { useTable } from "../table/table";
import { Dialog, DialogButtons } from "../ui/Dialog";
import { Problem } from "../ui/Notices";
import { TextArea } from "../ui/TextArea";
import { useAttempt } from "../ui/useAttempt";
import { useUnsent } from "../ui/useUnsent";
import type { Line } from "../wire/types";

export function EditDialog({ line, onClose }: { line: Line; onClose(): void }) {
  const table = useTable();
  const [typed, setTyped] = useUnsent(`note-edit:${table.id}:${line.id}`);
  const text = typed ?? split(line).quote;
  const { attempt, busy, problem } = useAttempt();
  function finish() {
    setTyped(undefined);
    onClose();
  }
  const save = () => table.api("notes/edit", { line: line.id, text }).then(finish);
  return (
    <Dialog title="Edit your note" onClose={onClose}>
      <TextArea
        rows={4}
        aria-label="Your note"
        value={text}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <p class="hint">It will be marked as edited. An edit rolls no dice.</p>
      <Problem>{problem}</Problem>
      <DialogButtons onCancel={finish}>
        <button
          type="button"
          class="button primary"
          disabled={busy || !text.trim()}
          onClick={() => attempt(save)}
        >
          Save
        </button>
      </DialogButtons>
    </Dialog>
  );
}
