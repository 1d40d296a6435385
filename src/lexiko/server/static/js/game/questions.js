// What a player is asked before an action that cannot be taken back.
// Each answer is the action to send, or null.

import { pickTiles } from "../board/pickers.js";
import { ask, confirmed, yesButton } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/** @import {Game} from "../table/types.js" */

export const askToPass = async () =>
  (await confirmed(t("game.pass_question"), t("table.pass")))
    ? { action: "move", move: { notation: "-" } }
    : null;

/** @param {import("../board/board.js").Board} board */
export async function askToExchange(board) {
  const exchange = await pickTiles(
    board.look,
    board.rack(),
    t("table.exchange_question"),
    t("table.exchange"),
  );
  return exchange && { action: "move", move: { exchange } };
}

/** @param {Game} game */
export async function askToChallenge(game) {
  const words = game.history.findLast(({ kind }) => kind === "play")?.words ?? [];
  const boxes = words.map((word) => h("input", { type: "checkbox", value: word, checked: true }));
  const agree = yesButton(t("table.challenge"), true);
  const chosen = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const onchange = () => {
    agree.disabled = chosen().length === 0;
  };
  const body = [
    ...boxes.map((box) => h("label", { class: "check", onchange }, box, h("bdi", {}, box.value))),
    h("p", { class: "soft" }, t(`challenge.${game.rules.challenge}`)),
  ];
  return (await ask(t("game.challenge_question"), body, [agree]))
    ? { action: "challenge", words: chosen() }
    : null;
}

/** @param {Game} game */
export async function askToResign({ you, turn, players }) {
  const seat = you.seats.includes(turn) ? turn : you.seats.find((each) => !players[each].left);
  const question = t("game.resign_question", { name: players[seat ?? turn].name });
  return (await confirmed(question, t("game.resign"))) ? { action: "resign", seat } : null;
}
