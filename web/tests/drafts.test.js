import assert from "node:assert/strict";
import test from "node:test";
import { field, line, offer, openTable, options } from "./samples";

const NOTE = offer("note");
const WRITING = { offers: [NOTE], fields: [field("text", "text", { required: true })] };

test("a draft and its open form outlast a reload", async (t) => {
  await openTable(t, WRITING).table.open(NOTE, { text: "Dear Ada" });
  const { table } = openTable(t, WRITING);
  assert.deepEqual(table.drafts.opened.value.answers.value, { text: "Dear Ada" });
});

test("two views of one table keep their own drafts", async (t) => {
  await openTable(t, WRITING).table.open(NOTE, { text: "usual" });
  const other = openTable(t, { ...WRITING, view: { scene: "next" } }).table;
  assert.equal(other.drafts.opened.value, undefined);
  await other.open(NOTE, { text: "other" });
  assert.deepEqual(openTable(t, WRITING).table.drafts.of(NOTE).answers.value, { text: "usual" });
});

test("a form that lacks an answer is not sent", async (t) => {
  const { table, server } = openTable(t, WRITING);
  await table.open(NOTE);
  assert.equal(await table.drafts.of(NOTE).send(), false);
  assert.deepEqual(server.acts(), []);
});

test("a double tap sends once, and empties the form", async (t) => {
  const { table, server } = openTable(t, WRITING);
  await table.open(NOTE, { text: "Hello" });
  const draft = table.drafts.of(NOTE);
  assert.deepEqual(await Promise.all([draft.send(), draft.send()]), [true, false]);
  assert.deepEqual(
    server.acts().map(({ answers }) => answers),
    [{ text: "Hello" }],
  );
  assert.deepEqual(draft.answers.value, {});
});

test("a refusal does not wait in a form that has left the screen", async (t) => {
  const { table, server } = openTable(t, WRITING);
  server.reply = { error: "The table has changed." };
  const draft = table.drafts.of(NOTE);
  draft.replace({ text: "Hello" });
  const leave = draft.showForm();
  const sent = draft.send();
  leave();
  await sent;
  assert.deepEqual([draft.answers.value, draft.problem.value], [{ text: "Hello" }, ""]);
});

test("a refusal keeps what was written, and says why", async (t) => {
  const { table, server } = openTable(t, WRITING);
  server.reply = { error: "The table is paused." };
  await table.open(NOTE, { text: "Hello" });
  const draft = table.drafts.of(NOTE);
  await draft.send();
  assert.deepEqual(
    [draft.answers.value, draft.problem.value],
    [{ text: "Hello" }, "The table is paused."],
  );
});

test("a pick that someone else took away is not replaced unseen", async (t) => {
  const attack = offer("attack");
  const targets = (...names) => [
    field("one-of", "foe", { options: options(...names), default: names[0] }),
  ];
  const { table, server } = openTable(t, { offers: [attack], fields: targets("rat", "bat") });
  await table.open(attack, { foe: "bat" });
  server.fields = targets("rat");
  server.news({ sections: { bat: null } });
  const draft = table.drafts.of(attack);
  await draft.refresh();
  assert.equal(await draft.send(), false);
  assert.deepEqual(draft.answers.value, { foe: "bat" });
});

test("an undo that comes to mean something else waits to be read again", async (t) => {
  const undo = offer("undo", { group: "undo" });
  const { table, server } = openTable(t, { offers: [undo] });
  const draft = table.drafts.of(undo);
  draft.showForm();
  server.news({ sections: { moves: { offers: [{ ...undo, id: "later" }] } } });
  assert.equal(await draft.send(), false);
  draft.lookAgain();
  await draft.send();
  assert.deepEqual(
    server.acts().map((act) => act.offer),
    ["later"],
  );
});

test("the GM cannot act while looking through a player's seat", async (t) => {
  const { table, server } = openTable(t, { ...WRITING, view: { as: "sam" } });
  assert.match((await table.send(NOTE, {})).error, /only looking/);
  assert.deepEqual(server.acts(), []);
});

test("the odds of tucked fields are asked for only while they are unfolded", async (t) => {
  const { table, server } = openTable(t, WRITING);
  await table.open(NOTE);
  const draft = table.drafts.of(NOTE);
  const leave = draft.showForm();
  draft.previewer.unfold();
  draft.set("text", "Hi");
  leave();
  await draft.refresh();
  const folded = server.previews().map((message) => message.folded);
  assert.deepEqual(folded, [true, false, false, true]);
});

test("a form is previewed again only once its answers or the table have changed", async (t) => {
  const { table, server } = openTable(t, WRITING);
  const draft = table.drafts.of(NOTE);
  await table.drafts.take(NOTE);
  await draft.update();
  server.news({ stars: { first: ["sam"] } });
  await draft.update();
  assert.equal(server.previews().length, 1);
  server.news({ story: [line("later")] });
  await draft.update();
  draft.set("text", "Hi");
  await draft.send();
  assert.equal(server.previews().length, 3);
});

test("a prompt's form that follows an action is not asked for, until there is news", async (t) => {
  const [dodge, parry] = ["dodge", "parry"].map((verb) => offer(verb, { weight: "prompt" }));
  const { table, server } = openTable(t, { ...WRITING, offers: [NOTE, dodge, parry] });
  server.reply = { prompts: ["dodge", "parry"] };
  await table.send(NOTE, {});
  await table.drafts.of(dodge).update();
  assert.deepEqual(table.drafts.of(dodge).preview.value.fields, WRITING.fields);
  assert.deepEqual(server.previews(), []);
  server.news({ story: [line("later")] });
  await table.drafts.of(parry).update();
  assert.equal(server.previews().length, 1);
});

test("a grave action is sent at once, with the remarks that were read", async (t) => {
  const remove = offer("remove", { grave: true, asks: false });
  const { table, server } = openTable(t, { offers: [remove] });
  await table.drafts.take(remove);
  table.drafts.of(remove).showForm();
  assert.equal(await table.drafts.of(remove).send(), true);
  assert.equal(server.previews().length, 1);
  assert.deepEqual(server.acts()[0].remarks, []);
});

test("a grave action waits to be read again if the server says that it would do more", async (t) => {
  const remove = offer("remove", { grave: true, asks: false });
  const { table, server } = openTable(t, { offers: [remove] });
  await table.drafts.take(remove);
  const draft = table.drafts.of(remove);
  draft.showForm();
  server.reply = { error: "Have another look.", stale: true };
  server.remarks = ["This also deletes the rope."];
  assert.equal(await draft.send(), false);
  assert.equal(server.acts().length, 1);
  assert.deepEqual(draft.preview.value.remarks, server.remarks);
});

test("a decisive choice is sent at once, and leaves later defaults to the server", async (t) => {
  const invoke = offer("invoke");
  const fields = ["who", "aspect", "payment"].map((name) =>
    field("one-of", name, { options: options("a", "b"), default: "a" }),
  );
  const { table, server } = openTable(t, { offers: [invoke], fields });
  await table.open(invoke);
  const draft = table.drafts.of(invoke);
  draft.set("aspect", "b");
  const sent = draft.send("aspect");
  assert.deepEqual(server.acts()[0].answers, { who: "a", aspect: "b" });
  assert.equal(await sent, true);
});

test("news keeps the objects of the blocks that it leaves as they were", (t) => {
  const { table, server } = openTable(t);
  const card = (value) => ({ panels: [{ blocks: [{ value }, { items: [{ text: "Bold" }] }] }] });
  const blocks = () => Object.fromEntries(table.sections.value).ada.panels[0].blocks;
  server.news({ sections: { ada: card(1) } });
  const [, aspects] = blocks();
  server.news({ sections: { ada: card(2) } });
  assert.deepEqual(blocks(), card(2).panels[0].blocks);
  assert.equal(blocks()[1], aspects);
});

test("a list that only gains a name keeps its preset, and the form goes on", async (t) => {
  const attack = offer("attack");
  const targets = (...names) => [
    field("one-of", "foe", { options: options(...names), default: names[0] }),
  ];
  const { table, server } = openTable(t, { offers: [attack], fields: targets("rat", "bat") });
  await table.open(attack);
  const draft = table.drafts.of(attack);
  draft.showForm();
  server.fields = targets("ant", "rat", "bat");
  server.news({ sections: { ant: null } });
  await draft.refresh();
  assert.equal(draft.change.value, "");
  await draft.send();
  assert.deepEqual(server.acts()[0].answers, { foe: "rat" });
});

test("picking again in a field whose pick has gone needs no second look", async (t) => {
  const attack = offer("attack");
  const targets = (...names) => [
    field("one-of", "foe", { options: options(...names), default: names[0] }),
  ];
  const { table, server } = openTable(t, {
    offers: [attack],
    fields: targets("rat", "bat", "ant"),
  });
  await table.open(attack);
  const draft = table.drafts.of(attack);
  draft.showForm();
  server.fields = targets("bat", "ant");
  server.news({ sections: { rat: null } });
  await draft.refresh();
  assert.match(draft.change.value, /has changed or gone/);
  draft.set("foe", "ant");
  await draft.send();
  assert.deepEqual(server.acts()[0].answers, { foe: "ant" });
});

test("an offer that comes back with nothing to ask forgets its old form", async (t) => {
  const lift = offer("lift");
  const { table, server } = openTable(t, { offers: [lift], fields: [field("dice", "dice")] });
  const draft = table.drafts.of(lift);
  await draft.update();
  server.news({ sections: { moves: { offers: [{ ...lift, id: "again", asks: false }] } } });
  await draft.update();
  assert.equal(draft.preview.value, undefined);
});

test("a form whose offer changed as it was sent says so, and keeps its words", async (t) => {
  const { table, server } = openTable(t, WRITING);
  await table.open(NOTE, { text: "Hello" });
  const draft = table.drafts.of(NOTE);
  server.reply = { error: "That is not on offer now.", stale: true };
  const sent = draft.send();
  server.news({ sections: { moves: { offers: [{ ...NOTE, id: "changed" }] } } });
  await sent;
  assert.match(draft.problem.value, /^Someone changed this/);
  assert.deepEqual(draft.answers.value, { text: "Hello" });
});

test("a refusal is forgotten when its offer comes back", async (t) => {
  const { table, server } = openTable(t, WRITING);
  await table.open(NOTE, { text: "Hello" });
  const draft = table.drafts.of(NOTE);
  server.reply = { error: "That is not on offer now.", stale: true };
  const sent = draft.send();
  server.news({ sections: { moves: { offers: [] } } });
  await sent;
  server.news({ sections: { moves: { offers: [NOTE] } } });
  assert.deepEqual([draft.answers.value, draft.problem.value], [{ text: "Hello" }, ""]);
});
