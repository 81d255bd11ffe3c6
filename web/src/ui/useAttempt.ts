import { useState } from "preact/hooks";

/** Runs a request once at a time, and keeps the sentence with which it was last refused. */
export function useAttempt() {
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState(false);
  function attempt(work: () => Promise<unknown>) {
    if (busy) return;
    setBusy(true);
    work()
      .catch(({ message }) => setProblem(message))
      .finally(() => setBusy(false));
  }
  return { attempt, busy, problem };
}
