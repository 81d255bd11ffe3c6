import { signal } from "@preact/signals";
import type { ComponentType } from "preact";

/** A component whose code is fetched when first drawn: `lazy(async () => (await import("./X")).X)`. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  const state = signal<ComponentType<Props> | "failed" | undefined>(undefined);
  let asked = false;
  async function fetchCode() {
    if (asked) return;
    asked = true;
    state.value = await load().catch(() => "failed" as const);
  }
  function Lazy(props: Props) {
    fetchCode();
    const View = state.value;
    if (View === undefined) return <p class="muted">Loading…</p>;
    if (View !== "failed") return <View {...props} />;
    return (
      <p class="problem" role="alert">
        This part did not load.{" "}
        <button type="button" class="link" onClick={() => location.reload()}>
          Reload
        </button>
      </p>
    );
  }
  return Object.assign(Lazy, { fetchCode });
}
