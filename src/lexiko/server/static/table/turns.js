// The games that wait for the visitor. Every page counts them in its title, and tells of a new one.

import { alertToTurn, endAlert } from "../lib/alerts.js";
import { ApiError, get } from "../lib/api.js";
import { forget, remember, remembered } from "../lib/remembered.js";
import { entryName } from "./entries.js";
import { withAllNews } from "./news.js";

/** @import {Entry} from "./news.js" */

const POLL_MILLISECONDS = 15_000;

let title = document.title;
let timer = 0;
/** The game of this page, which hears of its turns at once. */
let ownPath = "";
/** @type {Entry[] | undefined} */
let openGames;
/** @type {(games: Entry[]) => void} */
let onOpenGames = () => {};
/** @type {Map<string, boolean>} For the path of each game, whether it waits for the visitor. */
const awaited = new Map();

function showTitle() {
  const count = [...awaited.values()].filter(Boolean).length;
  document.title = count ? `(${count}) ${title}` : title;
}

/** @type {(path: string, name: string, isTurn: boolean) => void} */
function note(path, name, isTurn) {
  const before = awaited.get(path);
  awaited.set(path, isTurn);
  if (before === isTurn) return;
  // The mark is shared by all open pages, so that only the first to hear of a turn tells of it.
  const mark = `turn ${path}`;
  if (isTurn) {
    if (before === false && !remembered(mark)) alertToTurn(path, name);
    remember(mark, "told");
  } else {
    forget(mark);
    endAlert(path);
  }
}

/** Games against the computer or at one screen keep nobody waiting, and cannot change elsewhere. */
const withOthers = () => openGames?.filter((it) => it.shared && it.path !== ownPath) ?? [];

async function poll() {
  try {
    openGames = withAllNews(await get("/me/games"));
    onOpenGames(openGames);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
  }
  const games = withOthers();
  for (const path of awaited.keys())
    if (path !== ownPath && !games.some((it) => it.path === path)) note(path, "", false);
  for (const game of games) note(game.path, entryName(game), game.your_turn);
  showTitle();
  clearTimeout(timer);
  if (games.length || !openGames) timer = setTimeout(poll, POLL_MILLISECONDS);
}

export function watchTurns() {
  document.addEventListener("visibilitychange", () => document.hidden || poll());
  poll();
}

/** Have the visitor's unfinished games shown, now and as they change. @param {typeof onOpenGames} show */
export function followOpenGames(show) {
  let latest = "";
  onOpenGames = (games) => {
    const earlier = latest;
    latest = JSON.stringify(games);
    if (latest !== earlier) show(games);
  };
  if (openGames) onOpenGames(openGames);
}

/** @param {string} text */
export function setTitle(text) {
  title = `${text} · Lexiko`;
  showTitle();
}

/** Say whether the game of this page waits for the visitor. @type {(name: string, isTurn: boolean) => void} */
export function showTurn(name, isTurn) {
  ownPath = location.pathname;
  note(ownPath, name, isTurn);
  showTitle();
}
