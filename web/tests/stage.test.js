import assert from "node:assert/strict";
import test from "node:test";
import { clearestPlace } from "../src/moments/placing";
import { chipsOf, linesOf, outcomesOf, verdictOf } from "../src/stage/parts";
import { vitalsOf } from "../src/table/panels";
import { line, openTable } from "./samples";

const counter = (label, vital) => ({ block: "counter", label, value: 1, vital });
const labels = (blocks) => vitalsOf({ blocks }).map(({ label }) => label);

test("a portrait has the vital blocks, or else the first four labelled numbers", () => {
  assert.deepEqual(labels([counter("a"), counter("b", true)]), ["b"]);
  const plain = ["", "a", "b", "c", "d", "e"].map((label) => counter(label));
  assert.deepEqual(labels([{ block: "text", label: "Notes" }, ...plain]), ["a", "b", "c", "d"]);
});

test("the bar under the odds is of outcomes that add up to them", () => {
  const chart = (...shares) => ({ figures: shares.map((share) => ({ share })) });
  const [other, same] = [chart(0.6, 0.4), chart(0.25, 0.5, 0.25)];
  assert.equal(outcomesOf({ headline: { share: 0.75 }, charts: [other, same] }), same.figures);
  assert.equal(outcomesOf({ headline: { share: 0.75 }, charts: [other] }), undefined);
});

test("an attack's dice stay on the stage with the defence's, under the result", () => {
  const dice = [{ label: "", dice: [{ size: 0, face: 1 }] }];
  const told = [line("a", { dice }), line("b", { dice }), line("c", { style: "result" })];
  assert.deepEqual(linesOf(told.slice(1), told), { lines: told, main: told[2] });
});

test("a ribbon goes where it covers no control", () => {
  const row = (top, height) => ({ left: 0, top, width: 360, height });
  const controls = [row(0, 200), row(280, 360)];
  const { top, covered } = clearestPlace({ width: 340, height: 60 }, row(0, 640), controls);
  assert.deepEqual({ top, covered }, { top: 204, covered: 0 });
});

test("lines that were missed while the connection was lost are not live", (t) => {
  const { table, server } = openTable(t, { story: [line("a")] });
  server.news({ story: [line("b")] });
  assert.equal(table.story.live.value.length, 1);
  table.story.restart([line("a"), line("b"), line("c", { moment: "Snap" })], null);
  assert.deepEqual(table.story.live.value, []);
});

test("a map has its turn order under it, and no longer list", () => {
  const list = (label, more) => ({ block: "list", label, items: [{ text: "Ada" }], ...more });
  const blocks = [{ block: "map" }, list("Turn order", { look: "chips" }), list("Vehicles")];
  assert.deepEqual(chipsOf({ blocks }), [blocks[1]]);
});

test("the sums under a result do not say it again", () => {
  assert.deepEqual(verdictOf("Ada runs: Good (+3).", "Ada runs: Good."), {
    sentences: ["Ada runs: Good (+3)."],
    sums: "",
  });
  assert.deepEqual(verdictOf("Ada hits: 3 against 2.", "Ada hits."), {
    sentences: ["Ada hits."],
    sums: "3 against 2.",
  });
  const sums = (lead) => verdictOf(lead, "Ada wins. The Tone is Fury.").sums;
  assert.equal(sums("Ada wins, 5 to 3. The Tone is Fury: 6 beats 5."), "5 to 3 · 6 beats 5.");
  assert.equal(sums("Ada wins on initiative. The Tone is Fury."), "on initiative.");
});
