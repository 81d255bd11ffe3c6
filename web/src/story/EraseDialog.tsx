import { useState } from "preact/hooks";
import { remember } from "../device";
import { useTable } from "../table/table";
import { Dialog, DialogButtons } from "../ui/Dialog";
import { Problem } from "../ui/Notices";
import { useAnswer } from "../ui/useAnswer";
import { useAttempt } from "../ui/useAttempt";
import type { ErasurePreview } from "../wire/types";

export function EraseDialog({ line, onClose }: { line: string; onClose(): void }) {
  const table = useTable();
  const [picked, setPicked] = useState<string[]>();
  const { answer, refusal } = useAnswer(
    () => table.api<ErasurePreview>("erase/preview", { line, texts: picked }),
    [picked],
  );
  const { attempt, busy, problem } = useAttempt();
  const described = answer?.texts.filter(({ chosen }) => chosen).map(({ id }) => id) ?? [];
  const texts = picked ?? described;
  const ready = texts.length === described.length && texts.every((id) => described.includes(id));
  const toggle = (id: string) =>
    setPicked(texts.includes(id) ? texts.filter((other) => other !== id) : [...texts, id]);
  async function erase() {
    await table.api("erase", { line, texts });
    // An unsent edit of the note would still hold its words.
    remember(`note-edit:${table.id}:${line}`, undefined);
    onClose();
  }
  return (
    <Dialog title="Erase these words?" onClose={onClose}>
      {answer && (
        <fieldset class="field" aria-label="Words to erase">
          <div class="choices" data-layout="rows">
            {answer.texts.map(({ id, text }) => (
              <label class="choice" key={id}>
                <input type="checkbox" checked={texts.includes(id)} onChange={() => toggle(id)} />
                <span class="choice-words" dir="auto">
                  {text}
                </span>
              </label>
            ))}
          </div>
        </fieldset>
      )}
      {!refusal && <p role="status">{answer && ready ? answer.summary : "Looking for copies…"}</p>}
      {answer && <p class="hint">Undo cannot bring them back. Earlier exports keep them.</p>}
      <Problem>{refusal?.message ?? problem}</Problem>
      <DialogButtons onCancel={onClose}>
        <button
          type="button"
          class="button grave"
          disabled={!answer || !ready || !texts.length || busy}
          onClick={() => attempt(erase)}
        >
          Erase for good
        </button>
      </DialogButtons>
    </Dialog>
  );
}
