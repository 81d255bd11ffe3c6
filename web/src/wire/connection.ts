import { signal } from "@preact/signals";
import { takeSocket } from "./earlySocket";
import type { ClientMessage, Greeting, Reply, ServerMessage } from "./types";

/** The answers to a form, by the names of its fields. */
export type Answers = Record<string, unknown>;

export type ReplyBody = Omit<Reply, "is" | "n"> & {
  /** After an action, the previews that are on their way unasked, by their offers' ids. */
  previews?: Map<string, Promise<ReplyBody>>;
};

type Message = Exclude<ServerMessage, { is: "gzip" }>;

function unzipped(base64: string): Promise<Message> {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new Response(
    new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip")),
  ).json();
}

const OPEN = 1;
const TRY_AGAIN_LATER = 1013;
const TICK_MS = 500;
/** The server is never silent for this long, so the link may have died without being closed. */
const IDLE_PING_MS = 35_000;
/** A slow answer is no outage, so a page that waits for one asks whether the server is there. */
const WAITING_PING_MS = 1000;
const DOUBT_AFTER_MS = 2000;
const RECONNECT_AFTER_MS = 6000;

/** A socket that notices silence, reconnects, and asks again whatever was not answered. */
export class Connection {
  readonly down = signal(false);
  /** Why the server turned us away for now, if it said. */
  readonly reason = signal("");
  private socket: WebSocket | undefined;
  private greeted = false;
  private asked = 0;
  private readonly unanswered = new Map<
    number,
    { frame: string; answer(reply: ReplyBody): void }
  >();
  private heardAt = 0;
  /** When the present run of unanswered messages began. */
  private waitingSince = 0;
  /** When we began to expect a word from the server; 0 if we expect none. */
  private expectingSince = 0;
  private readonly listening = new AbortController();
  private readonly clock = setInterval(() => this.tick(), TICK_MS);

  constructor(
    private readonly path: string,
    /** Sent on each connection, so a change to it holds after the next. */
    public greeting: Greeting,
    private readonly hear: (message: Message) => void,
  ) {
    this.connect();
    const { signal } = this.listening;
    document.addEventListener("visibilitychange", this.wake, { signal });
    for (const change of ["online", "offline"]) addEventListener(change, this.wake, { signal });
  }

  get open() {
    return this.greeted;
  }

  ask(message: ClientMessage): Promise<ReplyBody> {
    const n = ++this.asked;
    if (message.do === "act") this.asked += message.prompts ?? 0;
    if (this.greeted) this.socket?.send(JSON.stringify({ ...message, n }));
    return this.replyTo(message, n);
  }

  close() {
    clearInterval(this.clock);
    this.listening.abort();
    this.disconnect();
  }

  private replyTo(message: ClientMessage, n: number): Promise<ReplyBody> {
    const frame = JSON.stringify({ ...message, n });
    if (!this.unanswered.size) this.waitingSince = Date.now();
    return new Promise((answer) => this.unanswered.set(n, { frame, answer }));
  }

  /** Checks the socket, since a phone that slept or changed networks may hold a dead one. */
  private readonly wake = () => {
    if (document.hidden) return;
    if (Date.now() - this.heardAt > IDLE_PING_MS + RECONNECT_AFTER_MS) {
      this.disconnect();
      this.connect();
    } else if (this.greeted && !this.expectingSince) this.ping();
  };

  private ping() {
    this.expectingSince = Date.now();
    this.socket?.send(JSON.stringify({ do: "ping", n: ++this.asked }));
  }

  private connect() {
    const socket = takeSocket(this.path);
    this.socket = socket;
    this.expectingSince = Date.now();
    const greet = () => socket.send(JSON.stringify({ ...this.greeting, gzip: true }));
    if (socket.readyState === OPEN) greet();
    else socket.onopen = greet;
    socket.onmessage = (event) => this.read(socket, JSON.parse(event.data));
    socket.onclose = ({ code, reason }) => {
      this.reason.value = code === TRY_AGAIN_LATER ? reason : "";
      this.disconnect();
      this.down.value = true;
    };
  }

  private disconnect() {
    if (this.socket) {
      this.socket.onclose = this.socket.onmessage = null;
      this.socket.close();
    }
    this.socket = undefined;
    this.greeted = false;
    this.heardAt = Date.now();
  }

  /** Unzipping takes a moment, so whatever comes meanwhile waits for its turn. */
  private async read(socket: WebSocket, message: ServerMessage) {
    if (message.is !== "gzip") return this.receive(message);
    const [waiting, { onmessage, onclose }] = [[] as Event[], socket];
    socket.onmessage = socket.onclose = (event: Event) => waiting.push(event);
    const hello = await unzipped(message.data);
    if (socket !== this.socket) return;
    Object.assign(socket, { onmessage, onclose });
    this.receive(hello);
    for (const event of waiting)
      if ("data" in event) socket.onmessage?.(event as MessageEvent);
      else socket.onclose?.(event as CloseEvent);
  }

  private receive(message: Message) {
    this.heardAt = Date.now();
    this.expectingSince = 0;
    this.down.value = false;
    if (message.is === "reply") {
      const { n, prompts = [] } = message;
      const previews = new Map<string, Promise<ReplyBody>>();
      for (const [at, offer] of prompts.entries())
        previews.set(offer, this.replyTo({ do: "preview", offer, folded: true }, n + 1 + at));
      this.unanswered.get(n)?.answer(previews.size ? { ...message, previews } : message);
      this.unanswered.delete(n);
      return;
    }
    if (message.is === "bye") this.close();
    if (message.is === "hello" && !this.greeted) {
      this.greeted = true;
      for (const { frame } of this.unanswered.values()) this.socket?.send(frame);
    }
    this.hear(message);
  }

  private tick() {
    const now = Date.now();
    if (!this.socket) {
      if (now - this.heardAt >= TICK_MS) this.connect();
    } else if (this.expectingSince) {
      if (now - this.expectingSince > DOUBT_AFTER_MS) this.down.value = true;
      if (now - this.expectingSince > RECONNECT_AFTER_MS) this.disconnect();
    } else if (this.unanswered.size) {
      if (now - Math.max(this.heardAt, this.waitingSince) >= WAITING_PING_MS) this.ping();
    } else if (now - this.heardAt >= IDLE_PING_MS) this.ping();
  }
}
