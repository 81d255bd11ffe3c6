import assert from "node:assert/strict";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { Connection } from "../src/wire/connection";
import { Inbox } from "../src/wire/inbox";

/** A greeted connection on a mocked clock. Its server answers pings, and nothing else. */
function connect(t) {
  t.mock.timers.enable({ apis: ["setInterval", "Date"], now: 1_000_000 });
  const connection = new Connection("live", { token: "token" }, () => {});
  t.after(() => connection.close());
  const socket = WebSocket.latest;
  const say = (message) => socket.onmessage({ data: JSON.stringify(message) });
  const freeze = () => {
    socket.onsend = undefined;
  };
  const pass = (seconds) => {
    for (let tenth = 0; tenth < seconds * 10; tenth++) t.mock.timers.tick(100);
  };
  socket.onsend = ({ do: verb, n }) => verb === "ping" && say({ is: "reply", n });
  say({ is: "hello" });
  return { connection, socket, say, freeze, pass };
}

test("an idle page sends nothing while the server speaks twice a minute", (t) => {
  const { connection, socket, say, pass } = connect(t);
  for (let half = 0; half < 20; half++) {
    pass(30);
    say({ is: "present", present: [] });
  }
  assert.deepEqual(socket.sent, []);
  assert.equal(connection.down.value, false);
});

test("a tap that is answered in good time brings no ping", (t) => {
  const { connection, socket, say, pass } = connect(t);
  pass(10);
  connection.ask({ do: "act", offer: "roll" });
  pass(0.8);
  say({ is: "reply", n: 1 });
  pass(10);
  assert.equal(socket.sent.length, 1);
});

test("a closed server is noticed at once, and dialled again", (t) => {
  const { connection, socket, pass } = connect(t);
  socket.onclose({ code: 1006, reason: "" });
  assert.equal(connection.down.value, true);
  pass(1);
  assert.notEqual(WebSocket.latest, socket);
});

test("a tap with no answer is noticed within five seconds, however often it is repeated", (t) => {
  const { connection, freeze, pass } = connect(t);
  freeze();
  for (let tap = 0; tap < 10; tap++) {
    connection.ask({ do: "act", offer: "roll" });
    pass(0.5);
  }
  assert.equal(connection.down.value, true);
});

test("a slow answer is no outage until the server falls silent", (t) => {
  const { connection, freeze, pass } = connect(t);
  connection.ask({ do: "preview", offer: "roll" });
  pass(20);
  assert.equal(connection.down.value, false);
  freeze();
  pass(5);
  assert.equal(connection.down.value, true);
});

test("an idle page notices a link that died silently within forty seconds", (t) => {
  const { connection, freeze, pass } = connect(t);
  freeze();
  pass(40);
  assert.equal(connection.down.value, true);
});

test("a page that is shown again keeps a good socket, and soon doubts a dead one", (t) => {
  const { connection, socket, freeze, pass } = connect(t);
  pass(20);
  document.dispatchEvent(new Event("visibilitychange"));
  pass(10);
  assert.equal(WebSocket.latest, socket);
  freeze();
  document.dispatchEvent(new Event("visibilitychange"));
  pass(3);
  assert.equal(connection.down.value, true);
});

test("what comes while the hello is being unzipped is heard after it", async (t) => {
  const heard = [];
  await new Promise((done) => {
    const hear = ({ is }) => heard.push(is) === 2 && done();
    const connection = new Connection("live", { token: "token" }, hear);
    t.after(() => connection.close());
    const data = gzipSync('{"is": "hello"}').toString("base64");
    for (const message of [{ is: "gzip", data }, { is: "news" }])
      WebSocket.latest.onmessage({ data: JSON.stringify(message) });
  });
  assert.deepEqual(heard, ["hello", "news"]);
});

test("an action's news is heard with its reply, or soon if that is slow", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const heard = [];
  const inbox = new Inbox(({ is }) => heard.push(is));
  inbox.expect(1);
  inbox.add({ is: "news" });
  inbox.add({ is: "reply", n: 1, prompts: ["dodge"] });
  assert.deepEqual(heard, []);
  t.mock.timers.tick(50);
  assert.deepEqual(heard, ["news", "reply"]);
  inbox.add({ is: "reply", n: 2 });
  assert.equal(heard.length, 3);
});
