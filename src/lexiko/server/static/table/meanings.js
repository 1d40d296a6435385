// The card that tells what a tapped word means. It takes no focus, so play goes on beneath it.

import { get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/** @import {WordMeaning} from "api" */

const card = h("aside", { id: "meanings", class: "card", popover: "auto", "aria-live": "polite" });
let source = "/study/meanings";
let asked = 0;

/**
 * Say where the page's words are looked up. A game's own path knows what must be withheld.
 * @param {string} path It may have a query.
 */
export function lookUpIn(path) {
  source = path;
}

/** @param {WordMeaning} meaning */
function draw({ word, definition, link }) {
  const outward = { href: link, target: "_blank", rel: "noreferrer" };
  const text = link
    ? definition || h("a", outward, t("Look it up in Wiktionary"))
    : h("span", { class: "soft" }, t("No meaning is shown while it could decide a challenge."));
  return h("p", { dir: "auto" }, h("strong", {}, word), " ", text);
}

export function hideMeanings() {
  if (card.isConnected) card.hidePopover();
}

/** @type {(words: string[], isInList?: boolean) => Promise<void>} */
export async function showMeanings(words, isInList = false) {
  if (!words.length) return;
  const question = ++asked;
  const query = new URLSearchParams([...new Set(words)].map((word) => ["word", word]));
  const answer = await get(`${source}${source.includes("?") ? "&" : "?"}${query}`);
  if (question !== asked) return;
  const button = {
    type: "button",
    class: "quiet",
    "aria-label": t("Close"),
    onclick: hideMeanings,
  };
  if (!card.isConnected) document.body.append(card);
  card.classList.toggle("from-list", isInList);
  card.showPopover();
  fill(card, h("button", button, "×"), ...answer.words.map(draw));
}

/** @param {string} text */
const bare = (text) => text.replace(/^\S+ |[()?]/g, "");

/**
 * A word in a text, to be tapped.
 * @param {string} word It may be written as in a play.
 */
export const wordButton = (word) =>
  h("button", { type: "button", class: "word", onclick: () => showMeanings([bare(word)]) }, word);

/**
 * A play in a line that is a button already. A tap on it also shows what its words mean.
 * @type {(text: string, words: string[]) => HTMLElement | string}
 */
export const playText = (text, words) =>
  words.length
    ? h("span", { class: "word", onclick: () => showMeanings(words, true) }, text)
    : text;

/**
 * The main word of a play, from its notation. Other moves have none.
 * @param {{kind: string, notation: string}} move
 */
export const mainWord = ({ kind, notation }) => (kind === "play" ? [bare(notation)] : []);
