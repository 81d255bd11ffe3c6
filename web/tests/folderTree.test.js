import assert from "node:assert/strict";
import { test } from "node:test";
import { folderTree } from "../src/atlas/folderTree";

test("pages are sorted into nested folders, which count all that they hold", () => {
  const folders = ["Places", "Places/Town", "People/Town", ""];
  const top = folderTree(
    folders.map((folder) => ({ id: folder, kind: "note", name: "Inn", folder })),
  );
  const places = top.folders.get("Places");
  assert.deepEqual([...top.folders.keys()], ["Places", "People"]);
  assert.equal(places?.count, 2);
  assert.deepEqual(
    places?.folders.get("Town")?.pages.map(({ id }) => id),
    ["Places/Town"],
  );
});
