import { Table } from "../src/table/table";

export const offer = (verb, more) => ({
  id: verb,
  key: verb,
  verb,
  label: verb,
  group: "play",
  weight: "move",
  asks: true,
  ...more,
});
export const field = (kind, name, more) => ({ kind, name, label: name, ...more });
export const options = (...values) => values.map((value) => ({ value, label: value }));
export const line = (id, more) => ({ id, audience: ["all"], text: id, ...more });

/**
 * Opens a table whose server previews `server.fields`, and answers actions with `server.reply`.
 * Tables that one test opens share an id, as do the views of one table in a browser.
 */
export function openTable(t, { offers = [], fields = [], story = [], view = {} } = {}) {
  const table = new Table(t.name, { token: "token", ...view });
  t.after(() => table.connection.close());
  const socket = WebSocket.latest;
  const say = (message) => socket.onmessage({ data: JSON.stringify(message) });
  const server = {
    fields,
    remarks: [],
    reply: {},
    acts: () => socket.sent.filter((message) => message.do === "act"),
    previews: () => socket.sent.filter((message) => message.do === "preview"),
    news: (news) => say({ is: "news", ...news }),
  };
  socket.onsend = ({ do: verb, n, answers }) => {
    const { fields, remarks } = server;
    const preview = { fields, odds: null, answers, problems: {}, remarks };
    queueMicrotask(() => {
      say({ is: "reply", n, ...(verb === "act" ? server.reply : { preview }) });
      const prompts = (verb === "act" && server.reply.prompts) || [];
      for (const at of prompts.keys()) say({ is: "reply", n: n + 1 + at, preview });
    });
  };
  say({
    is: "hello",
    seat: "sam",
    role: "player",
    game: { has_sheets: false },
    sections: { moves: { offers } },
    table: { title: "", paused: false, odds: true, seats: [] },
    present: [],
    story,
    earlier: null,
  });
  return { table, server };
}
