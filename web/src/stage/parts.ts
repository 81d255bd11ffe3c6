/** Which of a view's panels and blocks go where on the stage. */

import type { Layout, Placed, Step } from "../table/layout";
import { mapsOf } from "../table/panels";
import type { Line, Panel, ShownOdds } from "../wire/types";

/** The blocks that have something to say with nobody there to unfold them. Maps are drawn apart. */
export const openBlocksOf = ({ blocks = [] }: Panel) =>
  blocks.filter((block) => {
    if (block.block === "map" || ("folded" in block && block.folded)) return false;
    return block.block !== "list" || block.items.length > 0;
  });

/** Under a map there is room only for a row of chips, such as the turn order. */
export const chipsOf = (panel: Panel) =>
  openBlocksOf(panel).filter((block) => block.block === "list" && block.look === "chips");

/** A section's key ends in the id of its record, and a panel's key starts with its section's. */
const recordOf = (key: string) => key.slice(key.indexOf(".") + 1).split(" ")[0];

export const belongsTo = (step: Step, { key }: Placed) => recordOf(key) === recordOf(step.key);

export function partsOf({ panels, steps }: Layout) {
  const { stage, board, cast, opposition } = panels;
  const scene = board.find(({ panel }) => panel.scene);
  const foes = opposition.filter(({ panel }) => panel.sheet);
  const rest = [...stage, ...board, ...opposition].filter(
    (one) => one !== scene && !foes.includes(one),
  );
  const maps = rest.filter(({ panel }) => mapsOf(panel).some(({ zones }) => zones.length));
  const others = rest.filter((one) => !maps.includes(one));
  const inHand = others.filter((one) => steps.some((step) => belongsTo(step, one)));
  // Handouts pile up over an evening, and each would shrink all that is beside it.
  const handouts = others.filter(({ panel }) => panel.blocks?.[0]?.block === "picture");
  const leftOut = [...inHand, ...(maps.length ? handouts : handouts.slice(0, -1))];
  const shared = others.filter(
    (one) => !leftOut.includes(one) && (one.panel.about || openBlocksOf(one.panel).length),
  );
  return { scene: scene?.panel, people: [...cast, ...foes], maps, inHand, shared };
}

/** The step to put first: the roller's, or else the latest that waits for one of these people. */
export function leadingStep(steps: Step[], roller: string | undefined, people: string[]) {
  const waitingFor = (ids: (string | undefined)[]) =>
    steps.findLast(({ waiting }) => waiting.some(({ by }) => ids.includes(by)));
  return waitingFor([roller]) ?? waitingFor(people) ?? steps.at(-1);
}

const MOST_OUTCOMES = 7;
const ROUNDING = 0.0005;

/** The outcomes that break the headline down: a few, of which the first or the last add up to it. */
export function outcomesOf({ headline, charts }: ShownOdds) {
  const addUp = (shares: number[]) =>
    shares.some((_, at) => {
      const sum = shares.slice(0, at + 1).reduce((sum, share) => sum + share);
      return Math.abs(sum - headline.share) < ROUNDING;
    });
  return charts.find(({ figures }) => {
    const shares = figures.map(({ share }) => share);
    return shares.length <= MOST_OUTCOMES && (addUp(shares) || addUp([...shares].reverse()));
  })?.figures;
}

const MOST_LINES = 6;

/**
 * The lines to show: the `latest`, or all that one action `told` if it rolled more than they hold,
 * as for an attack and its defence. The main one is the first result, or else the last roll.
 */
export function linesOf(latest: Line[], told: Line[]) {
  const firstRoll = told.findIndex(({ dice }) => dice);
  const whole = firstRoll < 0 ? latest : told.slice(firstRoll, firstRoll + MOST_LINES);
  const lines = whole.filter(({ style }) => style !== "scene");
  const main = lines.find(({ style }) => style === "result") ?? lines.findLast(({ dice }) => dice);
  return { lines, main };
}

const sentencesOf = (text: string) => text.split(/(?<=[.!?]) /);

/** What a sentence adds to one that was `said`, if it starts the same way and goes on to say why. */
function without(sentence: string, said: string) {
  const start = said.slice(0, -1);
  const reason = /^(?:[:,] | (?=(?:by|for|on) ))(.*)/.exec(sentence.slice(start.length))?.[1];
  return (sentence.startsWith(start) && reason) || sentence;
}

/** Splits the main line into its verdict and the sums that the whole sentence, `lead`, adds. */
export function verdictOf(lead: string, outcome: string) {
  const whole = sentencesOf(lead);
  // "Good (+3)." adds too little to "Good." to be said again beneath it.
  const sentences = sentencesOf(outcome || lead).map(
    (said) => whole.find((one) => one.replace(/ \([^()]*\)(?=.$)/, "") === said) ?? said,
  );
  const sums = whole
    .filter((one) => !sentences.includes(one))
    .map((one) => sentences.reduce(without, one))
    .join(" ")
    // "5 to 3. 6 beats 5" would read as a decimal.
    .replace(/(?<=\d)\. (?=\d)/g, " · ");
  return { sentences, sums };
}
