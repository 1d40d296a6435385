// The analysis board: enter or correct a game, and hear what the engine makes of each turn.

import { pickLetter, pickTiles } from "/static/board/pickers.js";
import { keepInAddress, numberInAddress } from "/static/lib/address.js";
import { oneAtATime } from "/static/lib/api.js";
import { confirmedDeletion } from "/static/lib/dialogs.js";
import { find, findButton, onClicks } from "/static/lib/dom.js";
import { t, tc, tn } from "/static/lib/i18n.js";
import { announce, notify } from "/static/lib/notices.js";
import { askWhoChallenges } from "/static/play/questions.js";
import { loadLook } from "/static/table/editions.js";
import { followGame } from "/static/table/live.js";
import { showPlayers } from "/static/table/players.js";
import { showExports } from "/static/table/sharing.js";
import { lineSentence, moveText, showSheet } from "/static/table/sheet.js";
import * as table from "/static/table/table.js";
import { setTitle } from "/static/table/turns.js";
import { showUnseen } from "/static/table/unseen.js";
import { askForDetails, askForSetup } from "../details.js";
import { openEngine } from "../engine.js";
import { notedLine, openFields } from "../fields.js";
import { listenForFiles } from "../opening.js";
import { createRanking } from "../ranking.js";
import { openRecord } from "../record.js";
import { openVariations } from "../variations.js";

/** @import {State} from "api" */

const USUAL_SECONDS = 10;
const DEEP_SECONDS = 60;

const wantedLine = numberInAddress("at");
const record = openRecord(await table.loadGame(), show);
if (record.game.kind !== "board") location.replace(`/games/${record.game.id}`);
const look = await loadLook(record.game.edition);

/** While tiles are set up by hand, all of them are pending, so that any can be moved or removed. */
let settingUp = false;
/** The position that is shown, to tell a new one from a new note or name. */
let shownPosition = "";

const board = table.createTable(look, {
  preview(tiles) {
    const { game, variation } = record;
    if (variation) return table.previewOnBoard(game.edition, game.board, tiles);
    return settingUp ? null : table.previewPlay(game, tiles, game.at);
  },
  onSubmit: oneAtATime(async () => {
    const tiles = board.pending();
    if (!settingUp) return tiles.length && enter({ tiles });
    const rest = await askForSetup(record.game);
    if (rest && (await record.edit({ edit: "setup", tiles, ...rest })) && settingUp) toggleSetup();
  }),
  onChange() {
    findButton("#play").disabled = !settingUp && !board.pending().length;
    ranking.refresh();
  },
});
const fields = openFields(record, { enter, leave: () => board.focus() });
const variations = openVariations(record, () => board.recall());
const ranking = createRanking(
  board,
  (move) => {
    if (!mayMove()) return variations.follow([move.notation], 1);
    if (move.kind !== "play") return fields.offerMove(move.notation);
    board.show({ pending: move.tiles });
    board.focus();
    table.revealBoard();
  },
  variations.follow,
);
const engine = openEngine(record.game.id, ranking.clear, ranking.show);

/** @param {State} game */
const isFinished = (game) =>
  game.status === "over" && !game.history.slice(game.at).some(({ turn }) => turn);

/** A spectator changes nothing but their own variations. */
const mayMove = () => record.game.you.owner || record.variation !== null;

function askEngine(seconds = USUAL_SECONDS) {
  const { game } = record;
  const isOff = settingUp || isFinished(game) || find("#engine").ariaPressed !== "true";
  find(".panel").classList.toggle("idle", isOff || !game.rack.length);
  engine.stop();
  if (isOff) ranking.clear();
  else if (!game.rack.length) ranking.clear(t("Enter a rack to see the best moves."));
  else {
    ranking.clear(t("Thinking…"));
    engine.ask({ at: game.at, seconds, variation: record.variation ?? undefined });
  }
}

/** @param {State} game */
function statusText(game) {
  const { name } = game.players[game.turn];
  if (settingUp) return t("Type tiles anywhere. Drag to move one, tap to remove it.");
  if (isFinished(game)) return t("The game is over.");
  const line = game.history[game.at];
  return line && mayMove()
    ? t("{name}: {move}. A new move replaces it.", { name, move: moveText(line) })
    : t("{name} to move", { name });
}

function show() {
  const { game } = record;
  const scores = game.players.map(({ score }) => score);
  const { at, rack, turn, word_list } = game;
  const position = JSON.stringify([
    settingUp,
    mayMove(),
    at,
    game.board,
    rack,
    turn,
    scores,
    word_list,
  ]);
  if (position !== shownPosition) {
    shownPosition = position;
    // Another turn's rack starts in order, not in that of the last.
    board.show({ rack: [] });
    const view = settingUp
      ? { tiles: [], marked: [], rack: [], pending: game.board }
      : { ...table.viewOf(game), rack };
    const isStill = (isFinished(game) && !settingUp) || !mayMove();
    board.show({ ...view, supply: isStill ? "none" : "any" });
    askEngine();
  }
  showPlayers(find("#players"), game);
  drawSheet();
  showUnseen(find("#unseen"), look, game.bag, game.unseen);
  fields.show();
  find("#status").textContent = statusText(game);
  find("#setup").ariaPressed = String(settingUp);
  find("#play").textContent = settingUp ? t("Done") : t("Play");
  findButton("#play").disabled = !settingUp && !board.pending().length;
  showControls();
  variations.show(!settingUp && !isFinished(game));
  findButton("#challenge").disabled = game.history[at - 1]?.kind !== "play";
  findButton("#cut").disabled = game.history.length === 0;
  for (const id of ["undo", "redo"])
    findButton(`#${id}`).disabled = settingUp || !game.you.can.includes(id);
  if (!game.you.can.includes("accept")) find("#accept").hidden = true;
  keepInAddress({ at: record.variation?.at ?? (at < game.history.length ? at : null) });
  if (game.title) setTitle(game.title);
}

const drawSheet = () => showSheet(find("#sheet"), record.game, chooseLine, record.game.at);

/** Show a control only if all that it names in `data-needs` holds. */
function showControls() {
  const has = {
    move: mayMove(),
    record: record.game.you.owner && !record.variation,
    game: !record.variation,
    turns: !settingUp,
  };
  for (const control of document.querySelectorAll("[data-needs]")) {
    const needs = /** @type {(keyof typeof has)[]} */ (
      control.getAttribute("data-needs")?.split(" ")
    );
    control.toggleAttribute("hidden", !needs.every((need) => has[need]));
  }
}

/** @param {(game: State) => number} target */
function goTo(target) {
  if (settingUp) return;
  board.recall();
  fields.dropRack();
  record.goTo(target);
}

/** A line before a variation is one of the game. @param {number} index */
function chooseLine(index) {
  if (index < (record.variation?.at ?? 0)) variations.leave(index);
  else goTo(() => index);
  table.revealBoard();
}

/** @param {object} move */
async function enter(move) {
  if (!(await fields.storeMove(move))) return;
  board.recall();
  announce(lineSentence(record.game, record.game.history[record.game.at - 1]));
}

function toggleSetup() {
  settingUp = !settingUp;
  board.recall();
  show();
  board.focus();
}

async function exchange() {
  if (!record.game.rack.length) {
    fields.offerMove("-");
    return notify(t("Type the tiles or their number after the dash, such as -ABC or -3."));
  }
  const question = t("Which tiles go back in the bag?");
  const tiles = await pickTiles(look, board.rack(), question, t("Exchange"));
  if (tiles) await enter({ exchange: tiles });
}

async function deleteMoves() {
  const { game } = record;
  const at = notedLine(game) ?? 0;
  const question = tn("Delete {move}?", "Delete {move} and everything after it?", {
    move: moveText(game.history[at]),
    count: game.history.length - at,
  });
  if (await confirmedDeletion(question, t("Delete"))) await record.edit({ edit: "cut", at });
}

/** @param {"undo" | "redo"} edit */
async function undoOrRedo(edit) {
  board.recall();
  fields.dropRack();
  await record.edit({ edit });
  announce(edit === "undo" ? tc("edit", "Undone") : t("Redone"));
}

/** @param {boolean} blank */
async function addTile(blank) {
  const letter = await pickLetter(look, blank ? t("Which letter is the blank?") : t("Add a tile"));
  if (letter) board.write(letter, blank);
  board.focus();
}

onClicks({
  pass: () => enter({ notation: "-" }),
  exchange,
  cut: deleteMoves,
  undo: () => undoOrRedo("undo"),
  redo: () => undoOrRedo("redo"),
  async challenge() {
    const who = await askWhoChallenges(record.game);
    if (who) await record.edit({ edit: "challenge", at: record.game.at, ...who });
  },
  accept: () => record.edit({ edit: "finish" }),
  setup: toggleSetup,
  share: () => showExports(record.game, record.game.at),
  "add-tile": () => addTile(false),
  "add-blank": () => addTile(true),
  deeper() {
    find("#engine").ariaPressed = "true";
    askEngine(DEEP_SECONDS);
  },
  engine() {
    find("#engine").ariaPressed = String(find("#engine").ariaPressed !== "true");
    askEngine();
  },
  async details() {
    const details = await askForDetails(record.game);
    if (details) await record.edit({ edit: "details", ...details }, true);
  },
});
table.listenForSteps((step) => goTo(({ at }) => at + step));

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
  if (fields.isTyping() || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  findButton(key === "y" || event.shiftKey ? "#redo" : "#undo").click();
});

// The engine takes room from the sheet, whose current line must stay in sight.
new ResizeObserver(drawSheet).observe(find("#sheet"));
listenForFiles();
// This is settled once, or the fields would move away while a score sheet is typed into them.
const isBeingEntered = !record.game.rack.length && record.game.status !== "over";
find("main").classList.toggle("ranking-first", !isBeingEntered);
if (wantedLine === null || !(await record.goTo(() => wantedLine))) show();
await variations.restore();
followGame(record.game.id, record.follow);
fields.restore();
