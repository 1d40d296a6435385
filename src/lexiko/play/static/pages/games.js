// My games: resume, search, export and delete them, or take them to another device.

import { get, remove, withQuery } from "/static/lib/api.js";
import { ask, confirmedDeletion } from "/static/lib/dialogs.js";
import { fill, find, h, searchAsTyped } from "/static/lib/dom.js";
import { t, tn } from "/static/lib/i18n.js";
import { drawEntry, entryName } from "/static/table/entries.js";
import { linkField, showExports } from "/static/table/sharing.js";
import { followOpenGames } from "/static/table/turns.js";

/** @import {GameEntry, ListedGame} from "api" */

const form = find("#search", HTMLFormElement);
const list = find("#games");
let asked = 0;
/** The games that match the search, without `otherGames`. @type {number | undefined} */
let total;
/** The running games that have a list of their own, such as duplicate games. @type {GameEntry[]} */
let otherGames = [];

/** @param {ListedGame} game */
async function deleteGame(game) {
  const resigns = game.kind === "game" && game.status === "playing" && game.your_seats.length > 0;
  const name = entryName(game);
  const question = resigns
    ? t("Resign and delete “{name}”?", { name })
    : t("Delete “{name}”?", { name });
  if (!(await confirmedDeletion(question, t("Delete")))) return;
  await remove(`/games/${game.id}`);
  await load();
}

/** @param {ListedGame} game */
const draw = (game) =>
  drawEntry(
    game,
    h(
      "button",
      { class: "quiet", hidden: !game.has_files, onclick: () => showExports(game) },
      t("Export"),
    ),
    h("button", { class: "quiet", onclick: () => deleteGame(game) }, t("Delete")),
  );

function wanted() {
  const fields = new FormData(form);
  const [kind, status] = String(fields.get("filter")).split(" ");
  return { q: String(fields.get("q")), kind, status };
}

/** @param {GameEntry} game */
function isWanted(game) {
  const { q, kind, status } = wanted();
  const about = [game.title, game.kind, game.edition, ...game.players.map(({ name }) => name)];
  const words = q.toLowerCase().split(" ");
  const matches = words.every((word) => about.join(" ").toLowerCase().includes(word));
  return matches && (!kind || game.status === status);
}

function showOthersAndCount() {
  if (total === undefined) return;
  const others = otherGames.filter(isWanted);
  fill(find("#other-games"), ...others.map((game) => drawEntry(game)));
  const count = total + others.length;
  find("#count").textContent = count
    ? tn("{count} game", "{count} games", { count })
    : t("No games found.");
}

async function load(offset = 0) {
  const question = ++asked;
  const path = withQuery("/games", { ...wanted(), offset });
  const found = /** @type {import("api").Games} */ (await get(path));
  if (question !== asked) return;
  total = found.total;
  fill(list, ...[...list.children].slice(0, offset), ...found.games.map(draw));
  find("#more").hidden = list.children.length >= total;
  showOthersAndCount();
}

followOpenGames((games) => {
  otherGames = games.filter(({ kind }) => kind !== "game");
  showOthersAndCount();
});
searchAsTyped(form, load);
find("#more").addEventListener("click", () => load(list.children.length));
find("#personal-link").addEventListener("click", async () => {
  const field = await linkField(t("Your personal link"), (await get("/me/link")).path);
  const warning = t(
    "Open this link on your other device. Keep it to yourself: whoever has it can play and delete your games.",
  );
  await ask(t("Use on another device"), [h("p", {}, warning), field]);
});
await load();
