import { useLayoutEffect, useState } from "preact/hooks";
import type { Refusal } from "../wire/http";

const RETRY_MS = 2000;

/** The answer to a request, asked again when `inputs` change, or until the server is reached. */
export function useAnswer<Answer>(ask: () => Promise<Answer>, inputs: unknown[]) {
  const [state, setState] = useState<{ answer?: Answer; refusal?: Refusal }>({});
  // It asks before the page is drawn, so that the two take their time together.
  useLayoutEffect(() => {
    let wanted = true;
    const attempt = () =>
      ask().then(
        (answer) => wanted && setState({ answer }),
        (refusal: Refusal) => {
          if (wanted) setState({ refusal });
          if (refusal.status === 0) setTimeout(() => wanted && attempt(), RETRY_MS);
        },
      );
    attempt();
    return () => {
      wanted = false;
    };
  }, inputs);
  return state;
}
