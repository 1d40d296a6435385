// What this browser has seen of each game, which it knows by its path, and what is new since.

import { t } from "../lib/i18n.js";
import { remember, remembered } from "../lib/remembered.js";

/** @typedef {import("api").GameEntry & {news?: string}} Entry */

/** @param {string} path */
export const messagesRead = (path) => Number(remembered(`messages read in ${path}`) ?? 0);

/** @type {(path: string, count: number) => void} */
export const noteMessagesRead = (path, count) => remember(`messages read in ${path}`, `${count}`);

/** @param {string} path */
export const noteEndSeen = (path) => remember(`end seen of ${path}`, "yes");

/** @type {(game: Entry) => Entry} */
function withNews(game) {
  const { path, status, your_turn, last_message = 0 } = game;
  if (last_message > messagesRead(path)) return { ...game, news: t("New message") };
  const hasEnded = status === "over" && !your_turn && !remembered(`end seen of ${path}`);
  return hasEnded ? { ...game, news: t("Game over") } : game;
}

/**
 * The open games, and the finished ones that have news. Those that wait or have news lead.
 * @param {import("api").OpenGames} answer
 */
export function withAllNews({ games, finished }) {
  const all = [...games.map(withNews), ...finished.map(withNews).filter(({ news }) => news)];
  return [...all.filter(needsLook), ...all.filter((game) => !needsLook(game))];
}

/** @param {Entry} game */
export const needsLook = ({ your_turn, news }) => your_turn || Boolean(news);
