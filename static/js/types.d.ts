// The API's shapes (see docs/api.md) and the globals of Django's message catalogue.

interface Column {
  down: number;
  up: string[];
}
interface Layout {
  columns: Column[];
  foundations: Record<string, number>;
}
interface Table extends Layout {
  legal: string[];
  taps: Record<string, string>;
}
interface View extends Table {
  id: string;
  version: number;
  variant: string;
  level: string;
  source: string;
  deal: string | null;
  daily: string | null;
  status: "playing" | "won";
  moves: number;
  undos: number;
  hints: number;
  seconds: number;
  milliseconds: number;
  assisted: boolean;
  repeat: boolean;
  depth: number;
  can_undo: boolean;
  can_redo: boolean;
}
interface Refusal {
  code: string;
  message: string;
}
interface Action {
  action_id: string;
  version: number;
  type: string;
  move?: string;
  column?: number;
  steps?: number;
  active_ms: number;
}
interface Answer {
  action_id?: string;
  game?: View;
  played?: string[];
  error?: Refusal;
}
interface Order {
  variant?: string;
  level?: string;
  deal?: string;
  daily?: string;
}

/** What the server puts in the table's page. */
interface Start {
  game: View | null;
  order: Order;
  known: boolean;
  usual: Order;
  wins: Record<string, number>;
  /** The names of the variants and levels. */
  labels: Record<string, string>;
  /** By variant and card, the cards that it fits on and those that fit on it. */
  neighbours: Record<string, Record<string, string>>;
}

interface DealFigures {
  played: number;
  won: number;
  best_moves: number;
  typical_moves: number;
  best_seconds: number;
  typical_seconds: number;
  unassisted: { won: number; best_moves: number; best_seconds: number };
  proved: boolean;
}
interface DailyResult {
  status: "playing" | "won";
  assisted: boolean;
  moves: number;
  seconds: number;
  place: number | null;
}
interface Review {
  last_winnable: number | null;
  mistake: string | null;
  better: string | null;
  summary: string;
  game: View;
}

/** A column, counted from 0, or the foundations. */
type Pile = number | "F";
/** What the player asked for. A move with no piles is a tap; with piles, the likeliest comes first. */
interface Intent {
  type: string;
  card?: string;
  piles?: Pile[];
  steps?: number;
}
interface Point {
  x: number;
  y: number;
}
/** What lies at a point of the board. */
interface Spot {
  pile: Pile;
  card?: string;
}

declare function gettext(text: string): string;
declare function ngettext(one: string, many: string, count: number): string;
declare function interpolate(text: string, values: object, named: true): string;
declare class Chart {
  constructor(canvas: HTMLCanvasElement | null, configuration: object);
  static defaults: { font: object };
  static instances: Record<string, Chart>;
  static getChart(canvas: HTMLCanvasElement | null): Chart | undefined;
  canvas: HTMLCanvasElement;
  destroy(): void;
}
