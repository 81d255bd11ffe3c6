import { signal } from "@preact/signals";
import { takeSocket } from "./earlySocket";
import { Inbox, type Message } from "./inbox";
import type { ClientMessage, Greeting, Reply } from "./types";

/** The answers to a form, by the names of its fields. */
export type Answers = Record<string, unknown>;

export type ReplyBody = Omit<Reply, "is" | "n">;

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
  /** By their offers' ids, the previews that followed an action unasked. They hold until the next news. */
  readonly unasked = new Map<string, Promise<ReplyBody>>();
  private socket: WebSocket | undefined;
  private inbox: Inbox | undefined;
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
    if (message.do === "act") {
      this.asked += message.prompts ?? 0;
      this.inbox?.expect(n);
    }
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
    this.inbox = new Inbox((message) => this.receive(message));
    socket.onmessage = (event) => this.inbox?.add(JSON.parse(event.data));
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
    this.inbox?.close();
    this.socket = undefined;
    this.greeted = false;
    this.heardAt = Date.now();
  }

  private receive(message: Message) {
    this.heardAt = Date.now();
    this.expectingSince = 0;
    this.down.value = false;
    if (message.is === "reply") {
      const { n, prompts = [] } = message;
      for (const [at, offer] of prompts.entries())
        this.unasked.set(offer, this.replyTo({ do: "preview", offer, folded: true }, n + 1 + at));
      this.unanswered.get(n)?.answer(message);
      this.unanswered.delete(n);
      return;
    }
    if (message.is === "hello" || message.is === "news") this.unasked.clear();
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
