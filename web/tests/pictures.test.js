import assert from "node:assert/strict";
import test from "node:test";
import { signal } from "@preact/signals";
import { pictureFor } from "../src/pictures/inView";

test("a card that is about nobody has nobody's portrait", () => {
  const panels = [{ about: "mara", blocks: [{ block: "picture", use: "portrait", picture: "p" }] }];
  const table = { sections: signal([["cast", { panels }]]) };
  assert.equal(pictureFor(table, "portrait", "mara").picture, "p");
  assert.equal(pictureFor(table, "portrait", ""), undefined);
});
