import assert from "node:assert/strict";
import test from "node:test";
import { cardMenu } from "../src/table/cardMenu";
import { arrange, isMine } from "../src/table/layout";
import { offer } from "./samples";

const sheet = (about, more) => ({ title: about, area: "cast", about, ...more });
const laid = (section, mine = []) => arrange([["step.1", section]], mine, []);

test("a player's own sheet is set apart, and the roster is the same for all", () => {
  const { panels, roster } = laid({ panels: [sheet("ada"), sheet("bo")] }, ["bo"]);
  assert.deepEqual([panels.mine[0].panel.about, panels.cast[0].panel.about], ["bo", "ada"]);
  assert.deepEqual(roster, ["ada", "bo"]);
});

test("one's own move is a button, and another character's is on their sheet", () => {
  const offers = [offer("run", { character: "ada" }), offer("hide", { character: "bo" })];
  const { moves, about } = laid({ offers, panels: [sheet("ada"), sheet("bo")] }, ["ada"]);
  assert.deepEqual([moves, about.get("bo")], [[offers[0]], [offers[1]]]);
});

test("an edit is shown with its item, or else in the menu", () => {
  const offers = ["rope", "lost"].map((about) => offer("edit", { about, weight: "quiet" }));
  const blocks = [{ block: "list", label: "", items: [{ text: "Rope", about: "rope" }] }];
  const { about, menu } = laid({ offers, panels: [sheet("ada", { blocks })] });
  assert.deepEqual([about.get("rope"), menu], [[offers[0]], [offers[1]]]);
});

test("a number with its own minus has no edit in the menu", () => {
  const blocks = [{ block: "counter", label: "", value: 1, less: { verb: "edit", about: "pot" } }];
  const offers = [offer("edit", { about: "pot", weight: "quiet" })];
  assert.deepEqual(laid({ offers, panels: [sheet("ada", { blocks })] }).menu, []);
});

test("an unlisted offer is in no menu", () => {
  const offers = ["ada", ""].map((about) =>
    offer("mark", { about, weight: "quiet", unlisted: true }),
  );
  const { about, menu } = laid({ offers, panels: [sheet("ada")] });
  assert.deepEqual([about.get("ada"), menu], [[], []]);
});

test("a card's menu has a move once however many could make it, and deleting last", () => {
  const parts = cardMenu([
    offer("delete", { group: "edit" }),
    offer("edit", { group: "edit" }),
    offer("tackle", { character: "ada", actor: "Ada", group: "override", behalf: "Sam" }),
    offer("rest", { character: "ada", actor: "Ada", group: "override", behalf: "Sam" }),
    offer("tackle", { character: "bo", actor: "Bo" }),
  ]);
  assert.deepEqual(
    parts.map(({ title, offers }) => [title, ...offers.map(({ actor, verb }) => actor ?? verb)]),
    [
      ["tackle", "Bo", "Ada"],
      ["Answer for Sam", "Ada"],
      ["", "edit", "delete"],
    ],
  );
});

test("answering in a player's place does not make a step the GM's own", () => {
  const mine = (group) =>
    isMine(laid({ offers: [offer("defend", { weight: "prompt", group })] }).steps[0]);
  assert.deepEqual([mine("play"), mine("override")], [true, false]);
});

test("the map that a player stands on comes first", () => {
  const map = (who) => ({
    title: who,
    area: "stage",
    blocks: [{ block: "map", map: who, zones: [], tokens: [{ who, look: {} }] }],
  });
  assert.equal(laid({ panels: [map("ada"), map("bo")] }, ["bo"]).panels.stage[0].panel.title, "bo");
});
