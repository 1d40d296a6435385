// A stored game as a line in a list.

import { h, joined } from "../lib/dom.js";
import { dateAndTime, t } from "../lib/i18n.js";
import { editionName } from "./editions.js";

/** @import {Entry} from "./news.js" */

/** @type {Record<string, string>} */
const STATUSES = {
  playing: t("Being played"),
  waiting: t("Waiting for players"),
  over: t("Finished"),
  board: t("Analysis board"),
};

/** @type {Record<string, string>} */
const CALLS = { waiting: t("Ready to start"), over: t("Rematch offered") };

/** What a game that waits for the visitor asks of them. @param {{status: string}} game */
export const callOf = ({ status }) => CALLS[status] ?? t("Your turn");

/** @param {{title: string, players: {name: string}[]}} game */
export const entryName = ({ title, players }) =>
  title || players.map(({ name }) => `\u2068${name}\u2069`).join(" – ");

/** @type {(game: Entry, ...controls: HTMLElement[]) => HTMLElement} */
export function drawEntry(game, ...controls) {
  const board = game.kind === "board";
  const awaited = game.your_turn && !board;
  const about = joined(
    " · ",
    game.status !== "waiting" && game.players.map(({ score }) => score).join(" : "),
    game.variant_title,
    editionName(game.edition),
    !awaited && STATUSES[board ? "board" : game.status],
    !game.deadline && dateAndTime(game.updated),
  );
  const deadline = game.deadline && t("Deadline: {when}", { when: dateAndTime(game.deadline) });
  const pills = [awaited && callOf(game), game.news].flatMap((text) =>
    text ? [" ", h("span", { class: "pill" }, text)] : [],
  );
  const link = h(
    "a",
    { class: "entry", href: game.path },
    h("strong", {}, entryName(game), ...pills),
    h("span", { class: "soft" }, about),
    deadline && h("span", { class: awaited ? "deadline" : "soft" }, deadline),
  );
  return h("li", {}, link, controls.length > 0 && h("div", { class: "buttons" }, ...controls));
}
