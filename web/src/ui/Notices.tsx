import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { IconButton } from "./Icon";

const WARNING_MS = 9000;
const WORD_MS = 2000;
const notice = signal<{ text: string; warning?: boolean } | null>(null);
const dismiss = () => {
  notice.value = null;
};

/** Says why something was refused, when no form is there to say it. */
export function warn(problem: string | Error) {
  notice.value = { text: typeof problem === "string" ? problem : problem.message, warning: true };
}

export function tell(text: string) {
  notice.value = { text };
}

export function Notices() {
  const shown = notice.value;
  useEffect(() => {
    const timer = setTimeout(dismiss, shown?.warning ? WARNING_MS : WORD_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div class="notices" role="alert">
      {shown && (
        <p class={shown.warning ? "notice warning" : "notice"}>
          <span>{shown.text}</span>
          {shown.warning && <IconButton icon="close" label="Dismiss" onClick={dismiss} />}
        </p>
      )}
    </div>
  );
}

export function Problem({ children }: { children: string | undefined }) {
  return children ? (
    <p class="problem" role="alert">
      {children}
    </p>
  ) : null;
}
