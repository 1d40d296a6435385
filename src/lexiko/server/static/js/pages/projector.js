// A duplicate game for the whole room. It shows nobody's entry, not even the host's own.

import { createBoard } from "../board/board.js";
import { showTileRow } from "../board/row.js";
import { rankingTable, showClock, showResult, statusText } from "../duplicate/views.js";
import { fill, find, h } from "../lib/dom.js";
import { offerFullScreen } from "../lib/full-screen.js";
import { t } from "../lib/i18n.js";
import { loadLook } from "../table/editions.js";
import { follow } from "../table/live.js";
import { linkField } from "../table/sharing.js";
import { loadGame } from "../table/table.js";

/** @import {Duplicate} from "../duplicate/types.js" */

const LEADERS = 8;

/** @type {Duplicate} */
const first = await loadGame("/duplicates");
const look = await loadLook(first.edition);
const board = createBoard({ board: find("#board"), rack: h("div") }, look);

/** @param {Duplicate} game */
function show(game) {
  board.show({ tiles: game.board, marked: game.rounds.at(-1)?.play.tiles ?? [] });
  const playing = !["waiting", "over"].includes(game.status);
  find("#round").textContent = playing
    ? t("duplicate.round", game)
    : game.title || t("duplicate.title");
  showClock(find("#clock"), game);
  showTileRow(find("#tiles"), look, game.status === "drawing" ? game.kept : game.rack);
  find("#status").textContent = statusText(game);
  find("#invitation").hidden = game.status !== "waiting";
  showResult(find("#result"), game, game.rounds.length, false);
  const leaders = game.leaders.slice(0, LEADERS);
  fill(find("#ranking"), leaders.length > 0 && rankingTable(leaders, null, false));
}

fill(find("#invitation"), await linkField(t("duplicate.link"), `/duplicate/${first.id}`));
offerFullScreen(find("main"));
show(first);
follow(first.id, show, "/duplicates");
