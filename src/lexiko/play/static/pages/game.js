// A live game.

import { ApiError, get, oneAtATime, post, postWithRetry, remove } from "/static/lib/api.js";
import { ask } from "/static/lib/dialogs.js";
import { fill, find, findButton, h, onClicks, setText } from "/static/lib/dom.js";
import { t, tc } from "/static/lib/i18n.js";
import { announce, dropError, notify } from "/static/lib/notices.js";
import { editionName, listName, lookOf } from "/static/table/editions.js";
import { entryName } from "/static/table/entries.js";
import { followGame, withHistory } from "/static/table/live.js";
import { noteEndSeen } from "/static/table/news.js";
import { showPlayers } from "/static/table/players.js";
import { linkField, showExports } from "/static/table/sharing.js";
import { lineSentence, moveText, showSheet } from "/static/table/sheet.js";
import { createTable, gameId, loadGame, previewPlay, viewOf } from "/static/table/table.js";
import { setTitle, showTurn } from "/static/table/turns.js";
import { showUnseen } from "/static/table/unseen.js";
import { openChat } from "../chat.js";
import { instructionsOf, loadPanel } from "../panel.js";
import { askToChallenge, askToExchange, askToPass, askToResign } from "../questions.js";
import { rulesName } from "../rule-names.js";
import { goneText, isYourTurn, statusText } from "../status.js";

/** @import {State} from "api" */

/** Lines that change the game in a way that the board alone does not explain. */
const OWN_NEWS = ["withdrawal", "failed-challenge", "resigned", "out-of-time"];
const NEWS = [...OWN_NEWS, "pass", "exchange"];
const LINES_IN_NOTICE = 3;

const path = `/games/${gameId()}`;
let game = await loadGame();
/** In hot seat, the player who has said that the others are looking away. @type {number | null} */
let uncovered = null;

const look = lookOf(await get(`${path}/edition`));
const board = createTable(look, {
  preview: (tiles) => previewPlay(game, tiles, undefined, panel?.options()),
  onSubmit: play,
  onChange: showControls,
});

/** @type {Awaited<ReturnType<typeof loadPanel>> | undefined} */
const panel =
  game.variant &&
  (await loadPanel(game.variant, {
    board,
    act: (action) => act(() => action),
    send: (action) => send(action, game),
  }));

const chat = openChat(game.id);

/** @param {string} action */
const can = (action) => game.you.can.includes(action);
/** @param {string} action */
const lacks = (action) => game.variant?.lacks.includes(action) ?? false;
const isCovered = () =>
  game.you.hot_seat &&
  game.status === "playing" &&
  game.rack_seat !== null &&
  game.rack_seat !== uncovered;

/** Who is at the table, which can change while the game keeps its version. @param {State} state */
const seatingOf = ({ players, you, watch, rematch }) =>
  JSON.stringify([players.map((it) => [it.joined, it.left, it.invitation]), you, watch, rematch]);

function showControls() {
  const seated = game.you.seats.length > 0 && game.status === "playing";
  const ready = can("move") && !isCovered();
  for (const id of ["#actions", "#rack-row"]) find(id).hidden = !seated || Boolean(panel?.ownTable);
  findButton("#play").disabled = !ready || !board.pending().length;
  findButton("#play").hidden = can("accept") || lacks("play");
  for (const action of ["pass", "exchange"]) find(`#${action}`).hidden = lacks(action);
  find("#cover").hidden = !game.you.hot_seat || game.rack_seat === null || isCovered();
  findButton("#pass").disabled = !ready;
  findButton("#exchange").disabled = !ready || !can("exchange");
  findButton("#challenge").disabled = !can("challenge");
  findButton("#challenge").hidden = game.rules.challenge === "void";
  for (const action of ["accept", "resign", "rematch", "decline", "review"])
    find(`#${action}`).hidden = !can(action);
  find("#after").hidden = game.status !== "over";
  find("#rematch").textContent = game.rematch ? t("Join the rematch") : t("Rematch");
  find("#rematch").classList.toggle("primary", Boolean(game.rematch));
  find("#review").classList.toggle("primary", !game.rematch);
}

function showRack() {
  const covered = isCovered();
  // It never takes the focus, or a second Enter after a move would show the next rack.
  const cover = find("#uncover");
  const inPlay = game.status === "playing" && game.rack.length > 0 && !covered;
  board.show({ rack: covered ? [] : game.rack, supply: inPlay ? "rack" : "none" });
  cover.hidden = !covered;
  find("#rack").hidden = covered;
  const { name } = game.players[game.rack_seat ?? 0];
  if (covered) cover.textContent = t("{name}: show my tiles", { name });
  const stock = game.variant ? game.variant.facts.join(" · ") : game.bag;
  const hasUnseen = !game.variant || Object.keys(game.unseen).length > 0;
  showUnseen(find("#unseen"), look, stock, hasUnseen && !covered ? game.unseen : null);
  // A variant's facts may tell of the hand.
  find("#unseen").hidden = Boolean(game.variant) && (covered || !(hasUnseen || stock));
}

/** @param {State["players"][number]} player */
async function invitationFor({ name, invitation, left, offered }) {
  if (!invitation) return null;
  if (offered && left) return linkField(t("Send this link to somebody else"), invitation);
  const label = left
    ? t("{name} has left. Send this new link to them, or to somebody else", { name })
    : t("Send this link to {name}", { name });
  const field = await linkField(label, invitation);
  if (!offered) return field;
  return h(
    "div",
    {},
    h("p", {}, t("{name} sees the offer in your last game and on the first page.", { name })),
    h("details", {}, h("summary", {}, t("Send a link too")), field),
  );
}

async function showInvitations() {
  const asked = game;
  const links = game.players.map(invitationFor);
  const fields = await Promise.all(links);
  if (seatingOf(asked) !== seatingOf(game)) return;
  // On a phone the links come first, and the status is out of sight below the board.
  fill(find("#invitations"), h("h2", {}, statusText(game)), ...fields);
  find("#invitations").hidden = !fields.some(Boolean);
}

async function showTeamLinks() {
  const links = (game.variant?.team_links ?? []).map((link, index) => {
    const { name } = game.players[game.you.seats[index]];
    return linkField(t("With this link, others play for {name} and see its rack", { name }), link);
  });
  await ask(t("Invite teammates"), await Promise.all(links));
}

function showScores() {
  showPlayers(find("#players"), game);
  panel?.afterPlayers(game);
}

function show() {
  board.show(viewOf(game));
  showRack();
  showControls();
  showScores();
  if (game.variant) panel?.show(game, game.variant);
  find("#board").hidden = game.variant?.has_board === false || Boolean(panel?.ownTable);
  find("#teammates").hidden = !game.variant?.team_links.length || game.status === "over";
  showSheet(find("#sheet"), game, (index) => board.show({ marked: game.history[index].tiles }));
  showInvitations();
  chat.show(game.you.may_write);
  const status = statusText(game);
  setText(find("#status"), status);
  setTitle(status);
  showTurn(entryName(game), isYourTurn(game));
  noteEnd();
}

function noteEnd() {
  if (game.status === "over" && !document.hidden) noteEndSeen(path);
}

/** @param {State["history"][number]} line */
const isNews = ({ explanation, seat, kind }) =>
  explanation || (game.you.seats.includes(seat) ? OWN_NEWS : NEWS).includes(kind);

/** @param {State["history"]} lines The new ones. Those that the notice omits are on the sheet. */
function tell(lines) {
  if (!lines.some(isNews)) return;
  const { history, variant, you } = game;
  // A bot plays its cards within a moment, so the earlier ones of its turn are told again.
  const { seat } = history[history.length - 1];
  const run = history.slice(history.findLastIndex((line) => line.seat !== seat) + 1);
  const retells = variant?.has_turns && !you.seats.includes(seat) && run.length > lines.length;
  const told = (retells ? run : lines).filter(isNews).slice(-LINES_IN_NOTICE);
  const texts = told.map((line, index) => {
    const isNamed = line.kind !== "automatic" && line.seat !== told[index - 1]?.seat;
    const name = isNamed && game.players[line.seat].name;
    const text = line.explanation || moveText(line);
    return name ? tc("speaker", "{name}: {text}", { name, text }) : text;
  });
  notify(texts.join(" · "));
}

/** @param {State} next */
function receive(next) {
  if (next.version < game.version) return;
  const same = next.version === game.version && seatingOf(next) === seatingOf(game);
  const gone = next.players.filter((it, seat) => it.left && !it.joined && !game.players[seat].left);
  const news = next.history.slice(game.history.length);
  if (next.rack_seat !== game.rack_seat) uncovered = null;
  const kept = new Set(next.board.map((tile) => JSON.stringify(tile)));
  // In some variants, the word that the pending tiles were joined to comes off the board.
  const cleared = next.variant && game.board.some((tile) => !kept.has(JSON.stringify(tile)));
  game = next;
  // The clocks are fresher even so, which matters after a lost connection.
  if (same && game.variant?.has_turns !== false) return showScores();
  const own = news.filter(({ seat }) => game.you.seats.includes(seat));
  if (cleared || own.some(({ turn }) => turn)) board.recall();
  for (const line of news) announce(lineSentence(game, line));
  tell(news);
  for (const player of gone) notify(goneText(player));
  show();
  board.refresh();
}

const act = oneAtATime(chooseAndSend, () => game.version);

/** @param {() => Promise<object | null> | object} choose */
async function chooseAndSend(choose) {
  // A question is about the position in which it was asked.
  const asked = game;
  const action = await choose();
  if (!action) return;
  await send(action, "action" in action && action.action === "resign" ? game : asked);
}

/** @type {(action: object, base: State) => Promise<void>} `base` is the state that it is meant for. */
async function send(action, base) {
  dropError();
  const body = { ...action, version: base.version, since: base.history.length };
  try {
    receive(withHistory(await postWithRetry(`${path}/actions`, body), base));
  } catch (error) {
    if (error instanceof ApiError && error.code === "stale") receive(await get(path));
    throw error;
  }
}

function play() {
  const tiles = board.pending();
  const action = { action: "move", move: { tiles }, options: panel?.options() };
  if (tiles.length && can("move")) act(() => action);
  else if (tiles.length) notify(find("#status").textContent);
}

/** @param {number | null} seat The player whose tiles may be seen. */
function uncover(seat) {
  uncovered = seat;
  if (seat === null) board.recall();
  showRack();
  showControls();
  board.focus();
}

const rulesInBrief = find("#rules-in-brief", HTMLTemplateElement);
onClicks({
  pass: () => act(() => askToPass(game)),
  exchange: () => act(() => askToExchange(game, board)),
  challenge: () => act(() => askToChallenge(game)),
  accept: () => act(() => ({ action: "accept" })),
  resign: () => act(() => askToResign(game)),
  help: () =>
    ask(
      t("How to play"),
      game.variant ? instructionsOf(game.variant) : [rulesInBrief.content.cloneNode(true)],
    ),
  teammates: showTeamLinks,
  share: () => showExports(game),
  rematch: oneAtATime(async () => location.assign(`/games/${(await post(`${path}/rematch`)).id}`)),
  decline: oneAtATime(async () => {
    await remove(`${path}/rematch`);
    receive(await get(path));
    notify(t("You have declined the rematch."));
  }),
  analyse: oneAtATime(async () =>
    location.assign(`/analysis/${(await post("/boards", { game: game.id })).id}`),
  ),
  uncover: () => uncover(game.rack_seat),
  cover: () => uncover(null),
});
document.addEventListener("visibilitychange", noteEnd);

find("#about").textContent = [
  editionName(game.edition),
  t("Word list: {name}", { name: game.word_list ? listName(game.word_list) : t("None") }),
  game.variant?.title ?? rulesName(game.rules.id),
].join(" · ");
find("#set-position").hidden = !game.set_position;
// The analysis is for the classic game.
find("#analyse").hidden = Boolean(game.variant);
find("#help").hidden = game.variant?.instructions.length === 0;
find("#share").hidden = !game.watch && lacks("play");
if (game.kind === "board") location.replace(`/analysis/${game.id}`);
show();
followGame(game.id, receive, chat.receive);
