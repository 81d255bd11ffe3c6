import type { ServerMessage } from "./types";

export type Message = Exclude<ServerMessage, { is: "gzip" }>;

const LONGEST_HOLD_MS = 30;

function unzipped(base64: string): Promise<Message> {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

/**
 * Passes on one socket's messages in order. An action's news, its reply and the forms that follow
 * are passed on together, so that the page is drawn once for all of them.
 */
export class Inbox {
  private readonly held: Message[] = [];
  private readonly awaited = new Set<number>();
  private isUnzipping = false;
  private isClosed = false;
  private timer: number | undefined;

  constructor(private readonly receive: (message: Message) => void) {}

  /** Notes that the action of this number has been sent. */
  expect(n: number) {
    this.awaited.add(n);
  }

  async add(message: ServerMessage) {
    if (message.is === "gzip") {
      this.isUnzipping = true;
      this.held.unshift(await unzipped(message.data));
      this.isUnzipping = false;
    } else this.held.push(message);
    if (message.is === "reply") {
      this.awaited.delete(message.n);
      for (const at of message.prompts?.keys() ?? []) this.awaited.add(message.n + 1 + at);
    }
    if (this.isUnzipping) return;
    if (!this.awaited.size || message.is === "bye") this.passOn();
    else this.timer ??= setTimeout(() => this.passOn(), LONGEST_HOLD_MS);
  }

  close() {
    this.isClosed = true;
  }

  private passOn() {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const message of this.held.splice(0)) if (!this.isClosed) this.receive(message);
  }
}
