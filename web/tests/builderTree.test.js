import assert from "node:assert/strict";
import { test } from "node:test";
import { asNew, followRename, withKey } from "../src/builder/tree";
import { Workbench } from "../src/builder/workbench";

const name = { key: "name", kind: "line" };
const fields = { key: "fields", kind: "part", many: true, shape: "Field", named: "everywhere" };
const shapes = {
  "": [fields, { key: "dice", kind: "formula" }, { key: "what", kind: "name" }],
  Field: [name, { key: "was", kind: "hidden" }],
};

test("a copy has a name of its own and no hidden keys", () => {
  const root = { fields: [{ name: "Grit", was: "Guts" }] };
  assert.deepEqual(asNew(shapes, root, ["fields"], fields, root.fields[0]), { name: "Grit 2" });
});

test("a new name reaches formulas and picks", () => {
  const root = {
    fields: [{ name: "Nerve" }],
    dice: "[grit] + [Foe.Grit] + [Gritty]",
    what: "Grit",
  };
  const { dice, what } = followRename(shapes, root, ["fields", 0], "everywhere", "Grit");
  assert.deepEqual([dice, what], ["[Nerve] + [Foe.Nerve] + [Gritty]", "Nerve"]);
});

test("uses stay as they are while something else has the old name", () => {
  const root = { fields: [{ name: "Nerve" }, { name: "Grit" }], what: "Grit" };
  assert.equal(followRename(shapes, root, ["fields", 0], "everywhere", "Grit"), root);
});

test("a key that needs another to be set is dropped when that is cleared", () => {
  const controls = [{ key: "tally" }, { key: "also", when: { tally: [] } }];
  const band = { tally: "Sixes", also: true };
  assert.equal(withKey(band, "tally", "Ones", controls).also, true);
  assert.equal(withKey(band, "tally", "", controls).also, undefined);
});

test("a key that no longer applies is dropped", () => {
  const controls = [{ key: "kind" }, { key: "least", when: { kind: ["number"] } }];
  assert.deepEqual(withKey({ least: -1 }, "kind", "track", controls), { kind: "track" });
});

test("uses follow a name that is still being typed when the page is reloaded", () => {
  const draft = { definition: { fields: [{ name: "Grit" }, { name: "Ne" }], dice: "[Grit]+[Ne]" } };
  const opened = () => new Workbench("table", async () => ({}), { shapes, draft });
  const bench = opened();
  const name = ["fields", 0, "name"];
  bench.startRename(["fields", 0], "everywhere");
  for (const typed of ["", "N", "Ne", "Nerve"]) bench.set(name, typed, name);
  assert.equal(opened().definition.dice, "[Nerve]+[Ne]");
  bench.finishRename();
  assert.deepEqual(bench.definition, opened().definition);
  bench.undo();
  assert.deepEqual(opened().definition, draft.definition);
});

test("a page with no draft takes up the table's definition, and a draft is left alone", async () => {
  const at = (version) => ({ shapes, draft: { version, definition: { what: version } } });
  let now = at("undone");
  const bench = new Workbench("other", async () => now, at("used"));
  await bench.followTable();
  assert.deepEqual([bench.definition.what, bench.isChanged], ["undone", false]);
  bench.set(["what"], "mine");
  now = at("later");
  await bench.followTable();
  assert.equal(bench.definition.what, "mine");
});

test("Undo takes back another tab's edits as one step, and then this tab's", async () => {
  const opened = () => ({ shapes, draft: { version: "1", definition: { what: "first" } } });
  const [here, there] = [0, 1].map(() => new Workbench("tabs", async () => opened(), opened()));
  here.set(["what"], "mine");
  for (const what of ["their", "theirs"]) {
    there.set(["what"], what);
    await here.followStorage("definition:tabs");
  }
  assert.equal(here.definition.what, "theirs");
  here.undo();
  assert.equal(here.definition.what, "mine");
  here.undo();
  assert.deepEqual([here.definition.what, here.isChanged], ["first", false]);
});

test("a name that is being typed is reviewed with its uses following it", () => {
  const draft = { definition: { fields: [{ name: "Grit" }], dice: "[Grit]" } };
  const reviewed = [];
  const api = async (_, { definition }) => reviewed.push(definition.dice);
  const bench = new Workbench("typing", api, { shapes, draft });
  bench.startRename(["fields", 0], "everywhere");
  bench.set(["fields", 0, "name"], "Nerve", ["fields", 0, "name"]);
  assert.deepEqual(reviewed, ["[Nerve]"]);
});
