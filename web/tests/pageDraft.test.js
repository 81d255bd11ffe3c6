import assert from "node:assert/strict";
import test from "node:test";
import { fromGuide, piecesFor } from "../src/atlas/pageDraft";

const LOCATION = [{ label: "Description" }, { label: "Threat", later: true }, { label: "Aspect" }];
const labels = (pieces) => pieces.map(({ label }) => label);

test("a page takes the pieces of its new kind, unless something is written in it", () => {
  const draft = fromGuide("note", "", "The Mill", [{ label: "" }]);
  assert.deepEqual(labels(piecesFor(draft, LOCATION)), ["Description", "Aspect"]);
  draft.pieces[0].text = "A wheel under water";
  assert.deepEqual(piecesFor(draft, LOCATION), draft.pieces);
});
