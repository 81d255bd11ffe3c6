import assert from "node:assert/strict";
import test from "node:test";
import { COLOURS, defaultColour, defaultEmblem, looksOf } from "../src/pictures/defaultLook";

const GROUPS = [["Creatures", ["owl", "wolf-head", "crab", "bee"]]];

test("numbered foes differ in colour and in emblem", () => {
  const names = Array.from({ length: 16 }, (_, at) => `Guard ${at + 1}`);
  assert.equal(new Set(names.map((name) => defaultColour(name))).size, 16);
  assert.equal(new Set(names.slice(0, 4).map((name) => defaultEmblem(name, GROUPS))).size, 4);
});

test("a name that holds an emblem's word gets that emblem", () => {
  assert.equal(defaultEmblem("The grey Wolf", GROUPS), "wolf-head");
  assert.equal(defaultEmblem("Giant crabs", GROUPS), "crab");
});

test("white is legible on every colour", () => {
  for (const [name, hex] of Object.entries(COLOURS)) {
    const [red, green, blue] = [1, 3, 5].map(
      (at) => ((Number.parseInt(hex.slice(at, at + 2), 16) / 255 + 0.055) / 1.055) ** 2.4,
    );
    assert.ok(1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05) >= 4.5, name);
  }
});

const MANY = [["Signs", [..."abcdefghijklmnopqrst"]]];
const guards = (count, more) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, at) => [`g${at}`, { name: "Guard", ...more }]),
  );
const distinct = (looks, part) => new Set(Object.values(looks).map((one) => one[part])).size;

test("the party differ in colour and emblem, while there are colours left", () => {
  const looks = looksOf(guards(16, { inParty: true }), MANY);
  assert.deepEqual([distinct(looks, "colour"), distinct(looks, "emblem")], [16, 16]);
  assert.equal(distinct(looksOf(guards(40, { inParty: true }), MANY), "colour"), 16);
});

test("foes of one name vary in colour, and none has a hero's", () => {
  const { z, ...foes } = looksOf({ ...guards(60), z: { name: "Guard", inParty: true } }, MANY);
  assert.equal(z.colour, defaultColour("Guard"));
  assert.ok(Object.values(foes).every(({ colour }) => colour !== z.colour));
  assert.ok(distinct(foes, "colour") > 12);
});

test("a foe who comes into sight changes nobody's look, and keeps the one that the GM saw", () => {
  const hero = { z: { name: "Ann", inParty: true } };
  const seen = looksOf({ ...hero, ...guards(3) }, MANY);
  const spies = { a: { name: "Guard" }, b: { name: "Spy", colour: seen.g0.colour } };
  const { a, b, ...others } = looksOf({ ...spies, ...hero, ...guards(3) }, MANY);
  assert.deepEqual(others, seen);
  assert.deepEqual(a, looksOf({ ...hero, a: spies.a }, MANY).a);
});
