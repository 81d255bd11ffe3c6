/** Opening a socket takes two round trips, so a page may open one before it has a token to show. */

/** The server gives a socket ten seconds to show its token. */
const RENEW_AFTER_MS = 6000;
const USABLE_MS = 8000;

let early: { path: string; socket: WebSocket; at: number } | undefined;

const open = (path: string) =>
  new WebSocket(new URL(path, location.href).href.replace(/^http/, "ws"));

function takeEarly(path: string, oldestMs: number) {
  const held = early;
  early = undefined;
  if (!held) return undefined;
  const { socket, at } = held;
  if (held.path === path && Date.now() - at < oldestMs && socket.readyState < socket.CLOSING)
    return held;
  socket.close();
}

export function openEarly(path: string) {
  early = takeEarly(path, RENEW_AFTER_MS) ?? { path, socket: open(path), at: Date.now() };
}

/** Gives the socket that was opened early, or else a new one. */
export const takeSocket = (path: string) => takeEarly(path, USABLE_MS)?.socket ?? open(path);
