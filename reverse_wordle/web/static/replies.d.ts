// The engine's replies, as far as the page reads them. docs/interfaces.md has them in full.

type Fields = Record<string, unknown>;
type Candidate = { word: string; probability: number };
type GameInfo = { game: string; title: string };
type DayInfo = { day: number; date?: string; shares?: number };
type Offer = { note: string; topic: string } & Record<string, string | number>;
type Noted = { notes?: string[]; offers?: Offer[] };
type GroupInfo = { name: string; game: string; shares: number; last_day: number | null; players: Record<string, number> };
type GuessedWord = { day: number; date: string; word: string };
type Change = { id: number; time: string; description: string };

interface Board {
  id: number;
  rows: string[];
  hard: boolean;
  player: string | null;
  likely_players: string[] | null;
  words: Candidate[][] | null;
}

interface Verdict {
  headline: string;
  detail: string;
  notes: string[];
  simulated: boolean;
  status: string;
  confidence: number | null;
  checked: string | null;
  hints?: string[];
  candidates?: Candidate[];
  crowds?: { word: string }[];
}

interface Chapter {
  sentence: string;
  leaders: Candidate[];
  player: string | null;
  rows: string[];
  words: string[] | null;
  grids: number;
  name: string;
  chances: number[];
  fact: { row: string; word: string; rival: string; count: number; rival_count: number; all_words: string[]; all_rival_words: string[] } | null;
}

interface Why {
  word: string;
  ours: string;
  heading: string;
  sentences: string[];
  telling: number[];
  grids: { name: string; rows: string[]; words: string[] | null; rival_words: string[] | null; reason: string }[];
}

interface Question {
  id: string;
  topic: "whose" | "tie" | "second grid" | "second score" | "talk" | "merge";
  text: string;
  day: number | null;
  share: number | null;
  player: string | null;
  rows: string[];
  other_rows: string[];
  grid: string | null;
  score: number | null;
  players: string[];
  other: string | null;
  into: string | null;
}

interface Morning extends Noted {
  revision: string;
  questions: Question[];
  yesterday: { day: number; word: string } | null;
  group: string | null;
  game: string;
  day: number | null;
  default_day: number | null;
  today: number | null;
  title: string;
  grids: number;
  shares: Board[];
  scores: { id: number; score: number; player: string }[];
  absent: string[];
  verdict: Verdict | null;
  story: Chapter[];
  decided: string[];
  why: Why | null;
  link_warning: string | null;
  card: { card: string; seal: string; key: string } | null;
  days: DayInfo[];
  skipped: Record<string, number>;
  rejects: { reason: string; rows: string[]; game?: string }[];
}

type MonthExample = { caption: string; rows: string[]; words: string[] | null; is_guess: boolean };

interface Advice {
  suggestion: string | null;
  probe: boolean;
  remaining: number;
  candidates: Candidate[];
  confidence: number;
  basis: string;
  used_before: string[];
  trap: string | null;
  other_guesses: string | null;
}

type ReviewedTurn = { word: string; row: string; choice: string; reason: string; outcome: string };
type Standing = { player: string; rank: number | null; cells: Record<string, string>; scorecard: Record<number, string>; late: number };
type RatedGame = { day: number; date: string | null; score: number; expected: number | null };
type Profile = { player: string; opener?: string; opener_probability: number | null; opens_with_yesterdays?: boolean };

interface Standings {
  title: string;
  players: Standing[];
  notes: string[];
  is_golf: boolean;
  days: DayInfo[];
  champions: { period: string; players: string[]; choice: string }[];
  periods: { period: string; name: string }[];
}

interface RecordedDay {
  day: number;
  word?: string;
  probability: number | null;
  grids: number;
  status: string;
  right?: boolean;
  answer?: string;
  afterwards?: boolean;
}

interface Replies {
  morning: Morning;
  grids: Pick<Morning, "day" | "grids" | "shares" | "days" | "skipped" | "rejects" | "notes"> & { without_grids?: number };
  games: GameInfo[];
  groups: GroupInfo[];
  sample: { handful: string };
  assist: Advice;
  turn: { word: string; row: string };
  review: { summary: string; turns: ReviewedTurn[]; costliest: number | null; coach: string[][]; notes: string[] };
  month: { parts: { part: string; cost: number; friends: number | null }[]; advice: string; notes: string[]; examples: MonthExample[] };
  recap: { text: string; picture?: string; more_pictures?: string[]; year: { guessed: GuessedWord[] } | null };
  standings: Standings;
  player: RatedGame[];
  players: Profile[];
  history: { days: RecordedDay[]; totals: { checked: number; right: number; streak: number; best_streak: number } };
  answer: { outcome: string; change: number | null; notes?: string[] };
  group: GroupInfo & { changes: Change[]; cards: number[]; answers: number[]; may_be: Record<string, string[]> };
  "group/start": { name: string };
  "group/import": { name: string } & Noted;
  "group/export": { text: string };
  "group/seal": { is_kept: boolean };
  "group/unseal": { day: number; word: string; key: string }[];
  "group/correct": Noted;
  "group/delete": Noted;
  "group/dismiss": Noted;
  "group/forget": Noted;
  "group/merge": Noted;
  "group/redo": Noted;
  "group/remember": Noted;
  "group/remove": Noted;
  "group/rename": Noted;
  "group/undo": Noted;
}

type GroupChange = "correct" | "delete" | "dismiss" | "forget" | "merge" | "redo" | "remember" | "remove" | "rename" | "undo";
type Ask = <Route extends keyof Replies>(route: Route, body?: Fields) => Promise<Replies[Route]>;
