// Generated from the Python structs of the same names. To renew it:
// .venv/bin/python scripts/wire_types.py

export type ActionMessage = {
  do: "act";
  offer: string;
  answers?: Record<string, string | number | boolean | null | (string | number | boolean | null)[]>;
  request?: string;
  n?: number;
  prompts?: number;
  remarks?: string[];
};
export type AddedPicture = {
  picture: string;
};
export type Area = "board" | "cast" | "guide" | "later" | "opposition" | "pictures" | "stage";
export type AtlasContents = {
  pages: ListedPage[];
  guide: Record<Kind, Prompt[]>;
  holders: Record<Kind, Kind[]>;
  secret: string;
};
export type AtlasSearch = {
  pages: ListedPage[];
  count: number;
};
export type Badge = {
  text: string;
  mood?: Mood;
};
export type Block = Budget | Buttons | Counter | Listing | PictureBlock | Prose | Rows | Slots | Track | Tray | Writing | ZoneMap;
export type Box = {
  label: string;
  marked?: boolean;
  die?: number;
  mood?: Mood;
  tap?: Tap;
};
export type Budget = {
  block: "budget";
  label: string;
  spent: number;
  total: number;
  hint?: string;
  warning?: string;
  must_spend?: boolean;
};
export type Buttons = {
  block: "buttons";
  label: string;
  taps: Tap[];
  text?: string;
};
export type Bye = {
  is: "bye";
  error: string;
};
export type CampaignReport = {
  title: string;
  game: string;
  entries: number;
  players: string[];
};
export type CastMember = {
  id: string;
  name: string;
  where: "hidden" | "in-sight" | "offstage";
  scenes: string[];
  page: string;
  portrait: PictureBlock | null;
  colour: string;
  emblem: string;
};
export type Chance = {
  percent: string;
  share: number;
  fraction: string;
};
export type CharacterList = {
  characters: Named[];
};
export type CharacterReport = {
  name: string;
  role: ImportRole | "cast";
  aspects: string[];
  skills: Record<string, number>;
  traits: DiceTrait[];
  stunts: Talent[];
  tracks: StressTrack[];
  consequences: Injury[];
  points: number | null;
  refresh: number | null;
  secrets: number;
  kept: Note[];
  remarks: string[];
  was_in_sight: boolean;
  stunts_label: string;
  consequences_label: string;
};
export type Chart = {
  title: string;
  figures: Figure[];
};
export type Charts = {
  moments: string[];
  charts: GaugeChart[];
  spotlight: SpotlightShare[];
};
export type ClientMessage = ActionMessage | PreviewMessage | SheetMessage | Ping;
export type Compressed = {
  is: "gzip";
  data: string;
};
export type Conflict = {
  table: number;
  vault: number;
};
export type ControlKind = "formula" | "hidden" | "line" | "name" | "number" | "option" | "part" | "prose" | "switch";
export type CopyReport = {
  remarks: string[];
};
export type Copyable = {
  id: string;
  kind: "page" | "person" | "scene";
  name: string;
};
export type CopyableList = {
  title: string;
  game: string;
  things: Copyable[];
};
export type Counter = {
  block: "counter";
  label: string;
  value: number;
  max?: number;
  look?: "bowl" | "number" | "pips" | "tokens";
  hint?: string;
  mood?: Mood;
  less?: Tap;
  more?: Tap;
  tap?: Tap;
  vital?: boolean;
};
export type CreatedTable = {
  token: string;
  table: string;
  invite: string;
};
export type DefinitionDraft = {
  definition: Record<string, unknown>;
  source: string;
  version: string;
  arrivals: LaidSheet[];
};
export type DefinitionFile = {
  text: string;
};
export type DialChoice = {
  name: string;
  label: string;
};
export type Dice = {
  kind: "dice";
  name: string;
  label: string;
  help?: string;
  tucked?: boolean;
  unlisted?: boolean;
  sizes: number[];
  look?: string;
};
export type DiceTrait = {
  name: string;
  dice: number[];
  set: string;
  text: string;
};
export type Die = {
  size: number;
  face?: number;
  mood?: Mood;
};
export type DieLook = {
  body: string;
  ink: string;
  trim: "dots" | "notch" | "plain" | "ring" | "stripe";
};
export type DiscordDelivery = {
  state: "retrying" | "sending" | "stopped" | "up to date";
  posted_at: number;
  problem: string;
  problem_at: number;
};
export type DiscordStatus = {
  connected: boolean;
  user: string;
  delivery?: DiscordDelivery;
};
export type DraftChanges = {
  sentences: string[];
  version: string;
};
export type DraftReview = {
  mistakes: Mistake[];
  names: Record<string, string[]>;
  templates: Record<string, Template[]>;
  summaries: Record<string, string>;
  sheet: SheetGroup[] | null;
  trial: TrialOdds | null;
  no_preview: string;
};
export type DrawnNotes = {
  html: Record<string, string>;
};
export type DrawnToken = {
  who: string;
  zone: number;
  look: TokenLook;
  hidden?: boolean;
};
export type DrawnZone = {
  id: string;
  name: string;
  x: number;
  y: number;
  enter?: number;
  leave?: number;
  impassable?: boolean;
  hidden?: boolean;
  look?: ZoneLook;
};
export type EditedQuote = {
  quote: string;
  markdown: boolean;
};
export type EditorControl = {
  key: string;
  label: string;
  kind: ControlKind;
  many?: boolean;
  shape?: string;
  help?: string;
  default?: unknown;
  required?: boolean;
  takes_number?: boolean;
  options?: [string, string][];
  when?: Record<string, string[]>;
  tucked?: boolean;
  named?: Naming;
};
export type ErasableWords = {
  id: string;
  text: string;
  chosen: boolean;
};
export type ErasurePreview = {
  texts: ErasableWords[];
  summary: string;
};
export type FaceReport = {
  name: string;
};
export type Failure = {
  error: string;
};
export type Field = Dice | Integer | OneOf | SomeOf | Text | YesNo;
export type Figure = {
  label: string;
  chance: string;
  percent: string;
  share: number;
  mood?: Mood;
};
export type FoundLine = {
  line: Line;
  session: string;
  scene: string;
  where: string[];
};
export type GameInfo = {
  name: string;
  title: string;
  blurb: string;
  credit: string;
  gm: string;
  theme: Theme;
  starters: StarterInfo[];
  has_sheets: boolean;
  has_reference: boolean;
  has_builder: boolean;
  has_cover: boolean;
};
export type GameList = {
  games: GameInfo[];
  open: boolean;
  may_quit: boolean;
};
export type GaugeChart = {
  title: string;
  subject: string;
  series: Series[];
};
export type Greeting = {
  token: string;
  as?: string;
  scene?: string;
  sheet?: string;
  gzip?: boolean;
};
export type Group = "edit" | "override" | "play" | "table" | "undo";
export type Handful = {
  label: string;
  dice: Die[];
  look?: string;
};
export type Hello = {
  is: "hello";
  seat: string;
  role: Role;
  game: GameInfo;
  sections: Record<string, Section | null>;
  table: TableInfo | null;
  present: string[];
  story: Line[];
  earlier: string | null;
};
export type HiddenChoice = {
  id: string;
  name: string;
};
export type ImportReport = {
  source: string;
  characters: CharacterReport[];
  regions: RegionReport[];
  pages: string[];
  unplaced: string[];
  scenes: SceneReport[];
  campaign: CampaignReport | null;
  secrets: Secrets[];
  contents: PageReport[];
  links: LinkCount | null;
  skipped: string[];
  pictures: number;
  changes: VaultChanges | null;
};
export type ImportRole = "in-sight" | "opposition" | "player" | "skip";
export type Injury = {
  text: string;
  size: number;
};
export type Integer = {
  kind: "integer";
  name: string;
  label: string;
  help?: string;
  tucked?: boolean;
  unlisted?: boolean;
  min: number;
  max: number;
  default?: number;
  odds?: (Figure | null)[];
};
export type Invitation = {
  title: string;
  game: GameInfo;
  seats: InvitedSeat[];
  named: string;
};
export type InviteLinks = {
  invite: string;
  join: string;
  qr: string[];
  tv: string;
  room: RoomInvite | null;
};
export type InvitedSeat = {
  id: string;
  name: string;
  away: boolean;
  can_return: boolean;
};
export type Item = {
  text: string;
  detail?: string;
  value?: string;
  dice?: number[];
  badges?: Badge[];
  mood?: Mood;
  about?: string;
  tap?: Tap;
};
export type JournalSearch = {
  hits: FoundLine[];
  more: boolean;
};
export type Kind = "face" | "location" | "note" | "region";
export type LaidField = {
  label: string;
  kind: "counter" | "number" | "pool" | "skill" | "text" | "track";
  text?: string;
  number?: number;
  most?: number;
  dice?: string[];
  hint?: string;
  suggestions?: string[];
};
export type LaidSection = {
  label: string;
  fields: LaidField[];
  hint: string;
};
export type LaidSheet = {
  name: string;
  sections: LaidSection[];
  is_template: boolean;
};
export type LeftOut = {
  left_out: string[];
};
export type Line = {
  id: string;
  audience: string[];
  text: string;
  style?: Style;
  mood?: Mood;
  dice?: Handful[];
  seat?: string;
  about?: string;
  marks?: string[];
  strikes?: string[];
  outcome?: string;
  missed?: boolean;
  stars?: string[];
  picture?: string;
  alt?: string;
  moment?: string;
  markdown?: boolean;
  edited?: boolean;
};
export type LinkCount = {
  working: number;
  dead: number;
  left_out: number;
  missing: string[];
};
export type ListedPage = {
  id: string;
  kind: Kind;
  name: string;
  within?: string;
  shown?: boolean;
  secret?: boolean;
  gist?: string;
  author?: string;
  seat?: string;
  folder?: string;
  unsettled?: boolean;
};
export type ListedPicture = {
  id: string;
  name: string;
  alt: string;
  width: number;
  height: number;
  size: number;
};
export type ListedSession = {
  id: string;
  title: string;
  began: number;
};
export type Listing = {
  block: "list";
  label: string;
  items: Item[];
  look?: "cards" | "chips" | "rows";
  empty?: string;
  folded?: boolean;
  vital?: boolean;
  count?: number;
};
export type LoadedDraft = {
  draft: DefinitionDraft;
  remarks: string[];
};
export type LocationReport = {
  name: string;
  faces: FaceReport[];
};
export type MapIcon = "" | "cover" | "danger" | "doom" | "find" | "high" | "push" | "rough" | "tilt" | "wall";
export type MapLabel = {
  text: string;
  sign?: MapIcon;
  detail?: string;
  free?: number;
  toward?: string;
  about?: string;
};
export type MapPick = {
  verb: string;
  field: string;
  on?: "token" | "zone";
  compare?: string;
  about?: string;
};
export type Measure = {
  title: string;
  mean: number;
  counts: Record<number, number>;
};
export type Mistake = {
  path: (string | number)[];
  sentence: string;
};
export type Mood = "" | "bad" | "dim" | "good" | "mixed";
export type MoveLink = {
  code: string;
  link: string;
  qr: string[];
};
export type Named = {
  id: string;
  name: string;
};
export type Naming = "" | "everywhere" | "nearby";
export type NewSeat = {
  token: string;
  seat: string;
};
export type NextRoll = {
  is: "roll-in-hand";
  roll?: RollInHand;
  odds?: ShownOdds;
};
export type Note = {
  label: string;
  text: string;
};
export type OddsAnswer = {
  title: string;
  cases: string[];
  figures: Record<string, string>[];
  charts: OddsChart[];
  notes: string[];
};
export type OddsChart = {
  title: string;
  labels: string[];
  exactly: Chance[][];
  at_least: Chance[][];
};
export type OddsInput = {
  name: string;
  values: number[];
  usual: number;
  prefix: string;
};
export type OddsParameter = {
  name: string;
  label: string;
  help: string;
  default: string | null;
  required: boolean;
  many: boolean;
  sweep: boolean;
  choices: string[];
  examples: string[];
};
export type OddsQuestion = {
  name: string;
  title: string;
  parameters: OddsParameter[];
};
export type OddsSubject = {
  game: string;
  title: string;
  questions: [OddsQuestion, ...OddsQuestion[]];
  theme?: Theme;
};
export type OddsSubjects = {
  subjects: [OddsSubject, ...OddsSubject[]];
};
export type OfferView = {
  id: string;
  key: string;
  verb: string;
  label: string;
  group: Group;
  weight: Weight;
  asks: boolean;
  help?: string;
  ruling?: boolean;
  about?: string;
  character?: string;
  actor?: string;
  behalf?: string;
  grave?: boolean;
  page?: string;
  unlisted?: boolean;
  fields?: Field[];
};
export type OneOf = {
  kind: "one-of";
  name: string;
  label: string;
  help?: string;
  tucked?: boolean;
  unlisted?: boolean;
  options: Option[];
  default?: string;
  decisive?: boolean;
  pictures?: boolean;
};
export type OpenedBuilder = {
  shapes: Record<string, EditorControl[]>;
  advice: string[];
  draft: DefinitionDraft;
};
export type OpenedPage = {
  page: ListedPage;
  version: number;
  wording: number;
  pieces: Piece[];
  doubtful: number[];
  html: string[];
  anchors: string[];
  aliases: string[];
  trail: ListedPage[];
  holds: ListedPage[];
  backlinks: ListedPage[];
  has_sheet: boolean;
  earlier: string[];
  conflicts: Conflict[];
};
export type Option = {
  value: string;
  label: string;
  hint?: string;
  section?: string;
  die?: number;
  aliases?: string[];
  odds?: Figure;
  tucked?: boolean;
};
export type Outline = {
  is: "outline";
  played: SceneSummary[];
  now: SceneSummary | null;
  to_come: SceneSummary[];
  cast: CastMember[];
};
export type PageReport = {
  name: string;
  kind: Kind;
  path: string;
  pieces: PieceReport[];
  remarks?: number;
};
export type Palette = {
  page: string;
  card: string;
  ink: string;
  accent: string;
};
export type Panel = {
  title: string;
  area: Area;
  blocks?: Block[];
  about?: string;
  subtitle?: string;
  badges?: Badge[];
  mood?: Mood;
  secret?: boolean;
  wide?: boolean;
  sheet?: boolean;
  scene?: boolean;
  colour?: string;
  emblem?: string;
};
export type PastResult = {
  ended: number;
  report: Report;
  changed: string[];
};
export type PictureArea = {
  left: number;
  top: number;
  width: number;
  height: number;
};
export type PictureBlock = {
  block: "picture";
  label: string;
  picture: string;
  use: "art" | "background" | "handout" | "illustration" | "portrait" | "show";
  crop?: PictureArea;
  zones?: PlacedZone[];
  repaints?: number;
  shape?: number;
};
export type PictureList = {
  pictures: ListedPicture[];
};
export type Piece = {
  label: string;
  text: string;
  secret?: boolean;
  shown?: boolean;
};
export type PieceReport = {
  called: string;
  secret?: boolean;
  fixed?: boolean;
};
export type Ping = {
  do: "ping";
  n?: number;
};
export type PlacedZone = {
  zone: string;
  area: PictureArea;
};
export type Point = {
  value: number;
  result: Result;
};
export type PreparedScene = {
  scene: string;
};
export type Present = {
  is: "present";
  present: string[];
};
export type Preview = {
  fields: Field[];
  odds: ShownOdds | null;
  answers: Record<string, unknown>;
  problems: Record<string, string>;
  remarks: string[];
  confirm?: string;
};
export type PreviewMessage = {
  do: "preview";
  offer: string;
  answers?: Record<string, string | number | boolean | null | (string | number | boolean | null)[]>;
  detail?: boolean;
  n?: number;
  folded?: boolean;
  closed?: boolean;
};
export type Progress = {
  label: string;
  value?: number;
  of?: number;
  mood?: Mood;
};
export type Prompt = {
  label: string;
  question: string;
  secret?: boolean;
  line?: boolean;
  later?: boolean;
};
export type Prose = {
  block: "text";
  label: string;
  text: string;
  mood?: Mood;
  folded?: boolean;
  html?: string;
};
export type ReadMark = {
  line: string;
};
export type Recap = {
  title: string;
  lines: Line[];
  owed: string[];
  session: string;
  written: string;
};
export type RecapMessages = {
  recap: Recap;
  messages: string[];
  draft: string;
};
export type RegionReport = {
  name: string;
  locations: LocationReport[];
};
export type RehearsalChoices = {
  about: string;
  lacking: string;
  scene: string;
  scenes: SceneChoice[];
  dials: DialChoice[];
  hidden: HiddenChoice[];
  revealed: string[];
  results: PastResult[];
};
export type Reply = {
  is: "reply";
  n: number;
  preview?: Preview;
  error?: string;
  stale?: boolean;
  prompts?: string[];
};
export type Report = {
  runs: number;
  finished: number;
  outcomes: Record<string, number>;
  shares: [Share, ...Share[]];
  measures: Measure[];
  spotlight: Spotlight[];
  actions: number;
  game: string;
  title: string;
  about: string;
  seed: number;
  done: number;
  planned: number;
  sweep: Sweep | null;
};
export type Result = {
  runs: number;
  finished: number;
  outcomes: Record<string, number>;
  shares: [Share, ...Share[]];
  measures: Measure[];
  spotlight: Spotlight[];
  actions: number;
};
export type ReturnRequest = {
  token: string;
  code: string;
};
export type ReturnState = {
  approved: boolean;
};
export type RevealPreview = {
  pages: RevealedPage[];
  html: string[][];
  lines: string[];
  digest: string;
};
export type RevealedPage = {
  name: string;
  pieces: Piece[];
};
export type Role = "gm" | "player" | "screen";
export type RollInHand = {
  label: string;
  character?: string;
};
export type RoomInvite = {
  join: string;
  qr: string[];
};
export type Row = {
  item: Item;
  up?: Tap;
  down?: Tap;
  remove?: Tap;
  less?: Tap;
  more?: Tap;
};
export type Rows = {
  block: "rows";
  label: string;
  rows: Row[];
  hint?: string;
  example?: string;
  add?: Tap;
};
export type RulePage = {
  anchor: string;
  term: string;
  chapter: string;
  basis: string;
  html: string;
};
export type RulePages = {
  pages: RulePage[];
};
export type RuleTerm = {
  anchor: string;
  words: string[];
  lead: string;
};
export type RuleTerms = {
  terms: RuleTerm[];
};
export type SavedGameInfo = {
  id: string;
  game: string;
  title: string;
  about: string;
};
export type SavedGameList = {
  games: SavedGameInfo[];
};
export type SavedTable = {
  table: string;
  game: string;
  title: string;
  updated: number;
};
export type SceneCard = {
  title: string;
  text: string;
  secret: boolean;
};
export type SceneChoice = {
  id: string;
  title: string;
  left: boolean;
};
export type SceneLines = {
  lines: Line[];
  more: boolean;
};
export type SceneList = {
  headings: Line[];
};
export type SceneReport = {
  title: string;
  cards: SceneCard[];
  secrets: number;
};
export type SceneSummary = {
  id: string;
  title: string;
  text: string;
  holds: string[];
  rehearsed: string;
};
export type SeatInfo = {
  id: string;
  name: string;
  role: Role;
  characters: string[];
  bot: string;
};
export type SeatToken = {
  token: string;
};
export type Secrets = {
  page: string;
  pieces: string[];
};
export type Section = {
  offers?: OfferView[];
  panels?: Panel[];
  waiting?: Waiting[];
  title?: string;
  situation?: string;
  sheet?: Sheet;
};
export type Series = {
  name: string;
  values: (number | null)[];
};
export type ServerMessage = Hello | Update | Outline | Present | NextRoll | Reply | Bye | Compressed;
export type SessionList = {
  sessions: ListedSession[];
  latest: string;
};
export type Share = {
  name: string;
  count: number;
  share: number;
  low: number;
  high: number;
};
export type SharingState = {
  state: "off" | "online" | "retrying" | "starting" | "unneeded";
  url: string;
  problem: string;
  carrier: string;
};
export type Sheet = {
  about: string;
  title: string;
  groups: SheetGroup[];
  badges?: Badge[];
  secret?: boolean;
  rename?: Tap;
  finish?: Tap;
  left?: string[];
};
export type SheetGroup = {
  title: string;
  blocks: Block[];
  hint?: string;
  wide?: boolean;
};
export type SheetMessage = {
  do: "sheet";
  about?: string;
  n?: number;
};
export type ShownOdds = {
  headline: Figure;
  charts: Chart[];
  covers: string;
  more: boolean;
};
export type SlotRow = {
  label: string;
  names: Item[];
  room?: number;
  over?: number;
  die?: number;
  add?: Tap;
};
export type Slots = {
  block: "slots";
  label: string;
  ranks: SlotRow[];
  hint?: string;
  warning?: string;
};
export type SomeOf = {
  kind: "some-of";
  name: string;
  label: string;
  help?: string;
  tucked?: boolean;
  unlisted?: boolean;
  options: Option[];
  min: number;
  max: number;
  default?: string[];
  shared?: boolean;
};
export type Spotlight = {
  name: string;
  turns: number;
};
export type SpotlightShare = {
  name: string;
  lines: number;
};
export type StarterInfo = {
  name: string;
  title: string;
  blurb: string;
};
export type StoryLines = {
  story: Line[];
  earlier: string | null;
};
export type StressTrack = {
  name: string;
  boxes: string[];
  marked: number[];
};
export type Style = "" | "aside" | "note" | "result" | "scene" | "session" | "stakes";
export type Sweep = {
  name: string;
  label: string;
  now: number;
  points: Point[];
};
export type SweepRow = {
  value: number;
  headline: Figure;
  figures: Figure[];
};
export type TableInfo = {
  title: string;
  paused: boolean;
  odds: boolean;
  seats: SeatInfo[];
};
export type TableList = {
  tables: SavedTable[];
};
export type Talent = {
  name: string;
  text: string;
  bonus: number;
  skill: string;
};
export type Tap = {
  verb: string;
  about?: string;
  answers?: Record<string, unknown>;
  at_once?: boolean;
};
export type Template = {
  label: string;
  value: unknown;
  hint: string;
};
export type Text = {
  kind: "text";
  name: string;
  label: string;
  help?: string;
  tucked?: boolean;
  unlisted?: boolean;
  limit: number;
  long?: boolean;
  required?: boolean;
  default?: string;
  example?: string;
  suggestions?: string[];
  file?: string;
  shared?: boolean;
  narration?: boolean;
};
export type Theme = {
  light: Palette;
  dark: Palette;
  emblem: string;
  lettering: "mono" | "poster" | "sans" | "serif" | "slab";
  pattern: "cracks" | "grid" | "none" | "rays" | "stars" | "waves";
  corner: number;
  dice: Record<string, DieLook>;
};
export type TokenLook = {
  name: string;
  side?: 0 | 1 | 2;
  detail?: string;
  count?: number;
  out?: boolean;
  marks?: MapLabel[];
};
export type Track = {
  block: "track";
  label: string;
  boxes: Box[];
  hint?: string;
  tap?: Tap;
  one_of?: boolean;
  vital?: boolean;
};
export type Tray = {
  block: "dice";
  label: string;
  handfuls: Handful[];
  room?: number;
  hint?: string;
  badges?: Badge[];
  less?: Tap;
  more?: Tap;
  tap?: Tap;
  vital?: boolean;
};
export type TrialOdds = {
  inputs: OddsInput[];
  given: Record<string, number>;
  odds: ShownOdds;
  besides: Figure[];
  across: string;
  sweep: SweepRow[];
};
export type Update = {
  is: "news";
  sections?: Record<string, Section | null>;
  table?: TableInfo;
  story?: Line[];
  stars?: Record<string, string[]>;
  edits?: Record<string, EditedQuote>;
  new_rules?: boolean;
};
export type VaultChanges = {
  vault: string;
  again: boolean;
  added: string[];
  changed: string[];
  moved: string[];
  removed: string[];
  kept: string[];
  merged: string[];
  conflicts: string[];
  reworded: string[];
  names_kept: string[];
  unchanged: number;
  new_places: number[];
};
export type View = {
  seat: string;
  role: Role;
  table: TableInfo;
  offers: OfferView[];
  panels: Panel[];
  waiting: Waiting[];
  records: Record<string, unknown>;
};
export type Waiting = {
  who: string;
  by: string;
};
export type Weight = "move" | "option" | "prompt" | "quiet";
export type Writing = {
  block: "writing";
  label: string;
  text: string;
  example?: string;
  hint?: string;
  tap?: Tap;
};
export type WrittenPage = {
  page: string;
};
export type YesNo = {
  kind: "yes-no";
  name: string;
  label: string;
  help?: string;
  tucked?: boolean;
  unlisted?: boolean;
  default: boolean;
  odds?: [Figure | null, Figure | null];
};
export type ZoneLook = {
  marks?: MapLabel[];
  goal?: Mood;
  lit?: boolean;
  hint?: string;
  tap?: Tap;
};
export type ZoneMap = {
  block: "map";
  label: string;
  map: string;
  zones: DrawnZone[];
  links: [number, number][];
  tokens: DrawnToken[];
  track?: boolean;
  turn?: string;
  progress?: Progress[];
  picks?: MapPick[];
};
