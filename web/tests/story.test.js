import assert from "node:assert/strict";
import test from "node:test";
import { showsRoll, showsUnrolled } from "../src/table/panels";
import { addedToOutcome } from "../src/table/story";
import { line, openTable } from "./samples";

const ids = (lines) => lines.map(({ id }) => id).join(" ");
const ROLLED = { dice: [{ label: "", dice: [{ size: 6, face: 1 }] }] };
const SCENE = { style: "scene" };

test("the latest lines start at the last roll, unless it was undone", (t) => {
  const { table, server } = openTable(t, { story: [line("a"), line("b", ROLLED), line("c")] });
  assert.equal(ids(table.story.latest.value), "b c");
  server.news({ story: [line("d", { strikes: ["b", "c"] })] });
  assert.equal(ids(table.story.latest.value), "d");
});

test("the latest lines leave out the roll of a scene that is over", (t) => {
  const { table, server } = openTable(t, { story: [line("a", ROLLED), line("b", SCENE)] });
  assert.equal(ids(table.story.latest.value), "b");
  server.news({ story: [line("c", ROLLED), line("d")] });
  assert.equal(ids(table.story.latest.value), "c d");
});

test("results that several people get together are all among the latest", (t) => {
  const harm = (id, about) => line(id, { ...ROLLED, style: "result", about });
  const story = [harm("a", "ash"), line("b"), harm("c", "ash"), harm("d", "bryn")];
  const { table, server } = openTable(t, { story });
  assert.equal(ids(table.story.latestOfEach.value), "c d");
  server.news({ story: [harm("e", "bryn")] });
  assert.equal(ids(table.story.latestOfEach.value), "e");
  const shifts = ["ash", "bryn", "cy", "dee", "eve"].map((about) => line(about, { about }));
  server.news({ story: shifts });
  assert.equal(ids(table.story.latestOfEach.value), "ash bryn cy dee eve");
});

test("after a reconnection only the missed lines are fresh", (t) => {
  const { story } = openTable(t, { story: [line("a")] }).table;
  assert.equal(ids(story.fresh.value), "");
  story.restart([line("a"), line("b")], null);
  assert.equal(ids(story.fresh.value), "b");
});

test("a long story lets go of old lines, and knows where to fetch them", (t) => {
  const { story } = openTable(t, {
    story: Array.from({ length: 200 }, (_, at) => line(`${at}`)),
  }).table;
  story.shorten();
  assert.equal(story.lines.value.length, 80);
  assert.match(story.earlier.value, /story\?before=120$/);
});

test("a fetched scene goes on with new lines, up to the next scene", (t) => {
  const { table, server } = openTable(t, { story: [line("a", SCENE), line("b")] });
  const revision = table.story.revision.value;
  server.news({ story: [line("c"), line("d", SCENE), line("e")] });
  assert.equal(ids(table.story.sceneAfter("a", "b")), "c");
  assert.equal(ids(table.story.sceneAfter("long ago", "its last line")), "");
  assert.equal(table.story.revision.value, revision);
});

test("a fetched scene is stale after an undo or an erasure", (t) => {
  const { table, server } = openTable(t, { story: [line("a", SCENE), line("b")] });
  const revision = table.story.revision.value;
  server.news({ story: [line("c", { strikes: ["b"] })] });
  table.story.restart([line("a", SCENE)], null);
  assert.equal(table.story.revision.value, revision + 2);
});

test("a sentence that begins with its outcome adds only the rest", () => {
  const added = (text, outcome) => addedToOutcome({ text, outcome });
  assert.equal(added("The GM rolls 13 (8 + 5).", "The GM rolls 13."), " (8 + 5).");
  assert.equal(added("The GM rolls 13.", "The GM rolls 1."), "");
  assert.equal(added("Failure: 3 misses 13.", "Failure for Ida."), "");
  assert.equal(added("Ida waits."), "");
});

test("a panel shows a roll only if it has every one of its dice", () => {
  const handfuls = (...faces) => [{ label: "", dice: faces.map((face) => ({ size: 8, face })) }];
  const stage = [{ panel: { blocks: [{ block: "dice", handfuls: handfuls(8, 5, 2) }] } }];
  assert.equal(showsRoll(stage, { dice: handfuls(5, 8) }), true);
  assert.equal(showsRoll(stage, { dice: handfuls(5, 5) }), false);
});

test("a panel shows a form's dice only if it has the same ones, unrolled", () => {
  const stage = (face) => {
    const handfuls = [{ label: "", look: "focus", dice: [{ size: 6, face }] }];
    return [{ panel: { blocks: [{ block: "dice", handfuls }] } }];
  };
  assert.equal(showsUnrolled(stage(), { sizes: [6], look: "focus" }), true);
  assert.equal(showsUnrolled(stage(), { sizes: [6], look: "fury" }), false);
  assert.equal(showsUnrolled(stage(), { sizes: [6, 6], look: "focus" }), false);
  assert.equal(showsUnrolled(stage(3), { sizes: [6], look: "focus" }), false);
});
