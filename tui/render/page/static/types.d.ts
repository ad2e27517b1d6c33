// What the server sends. The values mirror tui/values, and leave out any field that has its default.

export type Tone = "text" | "strong" | "dim" | "accent" | "good" | "warn" | "chosen";
export type Card = { card: string; rank: string; suit: "C" | "D" | "H" | "S"; value: number; name: string };
export type Mark = { mark: string; name: string; emoji?: string };
export type Piece =
  | string
  | Card
  | Mark
  | { gap: true }
  | { dial: "opens" | "closes" }
  | { typed: { text: string } }
  | { tally: { done: number; total: number }; name: string }
  | { share: { score: number; greatest: number } }
  | { steps: { marks: (number | Mark)[] } };
export type Text = string | number | Card | Mark | { spans: [Piece, Tone][] };

export type Avatar = { name: string; colour: number };
export type Heading = {
  is: "heading";
  title: Text;
  aside?: Text;
  tabs?: Text[];
  current_tab?: number;
  tab_action?: string;
  is_logo?: boolean;
  warning?: Text;
};
export type Passage = {
  is: "passage";
  lines: Text[];
  follows_the_end?: boolean;
  terms?: { meaning: Text; key?: string; button?: Text }[];
};
export type Banner = { is: "banner"; shouts: { text: Text; tone?: Tone }[]; caption?: Text; celebrating?: boolean };
export type Log = { is: "log"; news: Text[]; chat?: Text[]; in_play?: boolean };
export type Cards = {
  is: "cards";
  layout: "hand" | "turned" | "stack" | "sum" | "pips";
  cards?: Card[];
  face_down?: number;
  empty_places?: number;
  cursor?: number;
  picked?: number[];
  new?: number;
  pointed?: number[];
  action?: string;
  countable?: boolean;
  right?: boolean;
  celebrating?: boolean;
  in_suspense?: boolean;
  captions?: Text[];
  groups?: { count: number; label: Text }[];
  callouts?: { headline: Text; sentence: Text }[];
};
export type Pile = {
  label: Text;
  description: Text;
  action: string;
  top?: Card;
  face_down?: boolean;
  pointed?: boolean;
};
export type Piles = { is: "piles"; piles: Pile[]; countable?: boolean };
export type Player = {
  name: string;
  colour?: number;
  active?: boolean;
  tag?: Text;
  figure?: string;
  score?: Text;
  face_down?: number;
  cards?: Card[];
  last_move?: Text;
  reaction?: Mark;
};
export type Players = { is: "players"; players: Player[] };
export type Side = { is: "side"; name: Text; colour: string; backers?: (Avatar & { right?: boolean })[] };
export type Podium = { is: "podium"; steps: { place: number; people: Avatar[]; label?: Text }[] };
export type Meter = { counts: "blacks" | "reds" | "stars"; count: number; total: number | null; label: Text };
export type Meters = { is: "meters"; meters: Meter[]; owner?: Player };
export type Rows = {
  is: "rows";
  rows: Text[][];
  total: number;
  first?: number;
  columns?: { heading?: Text; gives_way?: number }[];
  avatars?: Avatar[];
  cursor?: number;
  action?: string;
  has_more?: boolean;
  is_roster?: boolean;
};
export type Choice = {
  label: Text;
  action: string;
  key?: string;
  detail?: Text;
  note?: Text;
  cards?: Card[];
  setting?: Choice;
  picture?: Mark;
};
export type Choices = {
  is: "choices";
  choices: Choice[];
  layout?: "tiles" | "explained" | "pictures";
  current?: number;
};
export type Point = { number: number; label?: Text; mark?: Mark; muted?: boolean };
export type Chart = {
  is: "chart";
  layout: "bands" | "columns" | "grid";
  series: { name: Text; points: Point[] }[];
  title?: Text;
  caption?: Text;
  description?: Text;
  marked?: number;
};
export type Link = { is: "link"; url: string; modules: string[] };
export type Speech = {
  is: "speech";
  words: Text;
  key?: string;
  again?: Text;
  is_heard_out?: boolean;
  unnamed?: Speech;
};
export type Place = { slot: string; index?: number };
export type Moment = { is: "moment"; kind: string; card?: Card; source?: Place; target?: Place; streak?: number };
export type Value =
  | Heading
  | Passage
  | Banner
  | Log
  | Cards
  | Piles
  | Players
  | Meters
  | Side
  | Podium
  | Rows
  | Choices
  | Chart
  | Link
  | Speech
  | Moment;

/** With no action it does nothing just now. */
export type Button = {
  name: string;
  action: string;
  key: string;
  colour?: string;
  is_main?: boolean;
  picture?: string;
  is_pointed_at?: boolean;
};
export type Buttons = {
  large: Button[];
  small: Button[];
  more: Button[];
  reactions: Button[];
  back: Button | null;
  corner: Button | null;
  apart: Button | null;
};
/** With no limit, it is answered by its buttons alone. */
export type Question = {
  asks: string;
  why?: string;
  limit?: number;
  text?: string;
  suggested?: boolean;
  secret?: boolean;
  buttons?: Button[];
};
