import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { IconButton } from "./Icon";

const SHOWN_MS = 9000;
const notice = signal<{ text: string } | null>(null);
const dismiss = () => {
  notice.value = null;
};

/** Says why something was refused, when no form is there to say it. */
export function warn(problem: string | Error) {
  notice.value = { text: typeof problem === "string" ? problem : problem.message };
}

export function Notices() {
  const shown = notice.value;
  useEffect(() => {
    const timer = setTimeout(dismiss, SHOWN_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div class="notices" role="alert">
      {shown && (
        <p class="notice">
          <span>{shown.text}</span>
          <IconButton icon="close" label="Dismiss" onClick={dismiss} />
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
