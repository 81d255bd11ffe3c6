/** Pages that are loaded when someone opens them. Each takes one line here. */

import type { ComponentType } from "preact";
import { ATLAS_MARK, AtlasMark } from "./atlas/AtlasMark";
import type { Table } from "./table/table";
import type { IconName } from "./ui/Icon";
import { lazy } from "./ui/lazy";

export interface Page {
  title: string;
  icon: IconName;
  View: ComponentType;
}

export interface TablePage extends Page {
  /** Whether this seat has any use for it. If left out, every seat has. */
  when?(table: Table): boolean;
  /** Whether it takes the whole screen, in place of the prompts and the story too. */
  whole?: boolean;
  /** Whether it is too seldom used for a place in the top bar. */
  menuOnly?: boolean;
}

/** At `#/NAME`, linked from the lobby and from a table's menu. Each brings its own `<main>`. */
export const PAGES: Record<string, Page> = {
  odds: {
    title: "Odds",
    icon: "chart",
    View: lazy(async () => (await import("./odds/OddsPage")).OddsPage),
  },
};

/** At `#/table/TABLE/NAME`, in the place of the panels. `useTable()` gives the table. */
export const TABLE_PAGES: Record<string, TablePage> = {
  prepare: {
    title: "Prepare",
    icon: "edit",
    View: lazy(async () => (await import("./prepare/PreparePage")).PreparePage),
    when: (table) => table.isGm,
    whole: true,
  },
  build: {
    title: "Build",
    icon: "dice",
    View: lazy(async () => (await import("./builder/BuildPage")).BuildPage),
    when: (table) => table.isGm && Boolean(table.place.value?.game.has_builder),
    whole: true,
  },
  sheet: {
    title: "Sheet",
    icon: "page",
    View: lazy(async () => (await import("./sheet/SheetPage")).SheetPage),
    // It is opened from a character's card.
    when: () => false,
  },
  atlas: {
    title: "Atlas",
    icon: "globe",
    View: lazy(async () => (await import("./atlas/AtlasPage")).AtlasPage),
  },
  journal: {
    title: "Journal",
    icon: "book",
    View: lazy(async () => (await import("./journal/JournalPage")).JournalPage),
  },
  pictures: {
    title: "Pictures",
    icon: "picture",
    View: lazy(async () => (await import("./pictures/PicturesPage")).PicturesPage),
  },
  rehearse: {
    title: "Rehearse",
    icon: "bot",
    View: lazy(async () => (await import("./rehearse/RehearsePage")).RehearsePage),
    when: (table) => table.isGm,
    menuOnly: true,
  },
  discord: {
    title: "Discord",
    icon: "story",
    View: lazy(async () => (await import("./discord/DiscordPage")).DiscordPage),
    menuOnly: true,
  },
  import: {
    title: "Import and export",
    icon: "upload",
    View: lazy(async () => (await import("./exchange/ExchangePage")).ExchangePage),
    menuOnly: true,
  },
};

/** The marks on story lines that lead to one of these pages. */
export const MARK_VIEWS = new Map([[ATLAS_MARK, AtlasMark]]);
