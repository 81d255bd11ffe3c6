import { useEffect, useRef, useState } from "preact/hooks";
import { api, type Refusal } from "../wire/http";
import { type Asking, body } from "./asking";
import type { Answer } from "./shapes";

const PAUSE_MS = 200;
const RETRY_MS = 2000;

interface State {
  /** The latest question that has been answered or refused. */
  asked?: Asking;
  answer?: Answer | undefined;
  problem?: string;
}

/** Asks when typing pauses, one question at a time, so that a slow one builds no queue. */
export function useOdds(asking: Asking) {
  const [state, setState] = useState<State>({});
  const underWay = useRef(Promise.resolve());
  useEffect(() => {
    let wanted = true;
    async function ask() {
      if (!wanted) return;
      try {
        const answer = await api<Answer>("api/odds", { body: body(asking, "charts") });
        if (wanted) setState({ asked: asking, answer });
      } catch (error) {
        const { message, status } = error as Refusal;
        if (wanted) setState({ asked: asking, problem: message });
        if (status === 0 || status === 429) setTimeout(queue, RETRY_MS);
      }
    }
    function queue() {
      underWay.current = underWay.current.then(ask);
    }
    setTimeout(queue, PAUSE_MS);
    return () => {
      wanted = false;
    };
  }, [asking]);
  return { ...state, waiting: state.asked !== asking };
}
