// What a player is asked before an action that cannot be taken back.
// Each answer is the action to send, or null.

import { pickTiles } from "/static/board/pickers.js";
import { ask, confirmed, yesButton } from "/static/lib/dialogs.js";
import { h } from "/static/lib/dom.js";
import { t } from "/static/lib/i18n.js";
import { challengeName } from "./rule-names.js";

/** @import {State} from "api" */

const ENDS_GAME = {
  pass: t("This pass ends the game"),
  exchange: t("This exchange ends the game"),
};

/**
 * The question before the last scoreless turn. Enter answers it with "Cancel".
 * @param {"pass" | "exchange"} action
 */
async function agreesToEnd(action) {
  const body = [h("p", {}, t("It is the last scoreless turn in a row that the rules allow."))];
  return (await ask(ENDS_GAME[action], body, [yesButton(t("End the game"))])) === "yes";
}

/** @param {State} game */
export async function askToPass({ you }) {
  const agreed = you.ending_actions.includes("pass")
    ? await agreesToEnd("pass")
    : await confirmed(t("Pass this turn?"), t("Pass"));
  return agreed ? { action: "move", move: { notation: "-" } } : null;
}

/**
 * @param {State} game
 * @param {import("/static/board/board.js").Board} board
 */
export async function askToExchange({ you }, board) {
  const question = t("Which tiles go back in the bag?");
  const exchange = await pickTiles(board.look, board.rack(), question, t("Exchange"));
  if (!exchange) return null;
  if (you.ending_actions.includes("exchange") && !(await agreesToEnd("exchange"))) return null;
  return { action: "move", move: { exchange } };
}

/** @type {(input: HTMLInputElement, label: string) => HTMLElement} */
const labelled = (input, label) => h("label", { class: "check" }, input, h("bdi", {}, label));

/**
 * A radio button for each of these seats that could challenge the last play.
 * @param {State} game
 * @param {number[]} present
 */
function challengerChoice({ history, players }, present) {
  const play = history.findLast(({ kind }) => kind === "play");
  const seats = present.filter((seat) => seat !== play?.seat && !players[seat].left);
  const radios = seats.map(() =>
    h("input", { type: "radio", name: "challenger", checked: seats.length === 1 }),
  );
  const labels = radios.map((radio, index) => labelled(radio, players[seats[index]].name));
  const group = h("div", { class: "stack", role: "radiogroup" }, ...labels);
  group.ariaLabel = t("Who challenges?");
  return { radios, group, seat: () => seats[radios.findIndex((radio) => radio.checked)] };
}

/**
 * Where several at this screen could challenge, they have to say who does.
 * @param {State} game
 */
export async function askToChallenge(game) {
  const { history, rules, you } = game;
  const words = history.findLast(({ kind }) => kind === "play")?.words ?? [];
  const boxes = words.map((word) => h("input", { type: "checkbox", value: word, checked: true }));
  const { radios, seat, group } = challengerChoice(game, you.seats);
  const agree = yesButton(t("Challenge"), radios.length === 1);
  const chosen = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const update = () => {
    agree.disabled = chosen().length === 0 || seat() === undefined;
  };
  for (const input of [...boxes, ...radios]) input.addEventListener("change", update);
  update();
  const body = [
    ...boxes.map((box) => labelled(box, box.value)),
    ...(radios.length > 1 ? [h("h2", {}, t("Who challenges?")), group] : []),
    h("p", { class: "soft" }, challengeName(rules.challenge ?? "")),
    you.ending_actions.includes("challenge") &&
      h("p", {}, t("If the play comes off, that ends the game.")),
  ];
  return (await ask(t("Which words do you challenge?"), body, [agree]))
    ? { action: "challenge", words: chosen(), seat: seat() }
    : null;
}

/**
 * On an analysis board, where every seat is at this screen. Of two players, nobody is asked.
 * @param {State} game
 */
export async function askWhoChallenges(game) {
  const { radios, seat, group } = challengerChoice(game, [...game.players.keys()]);
  if (radios.length < 2) return { seat: seat() };
  const agree = yesButton(t("Challenge"));
  agree.disabled = true;
  group.addEventListener("change", () => {
    agree.disabled = false;
  });
  return (await ask(t("Who challenges?"), [group], [agree])) ? { seat: seat() } : null;
}

/** @param {State} game */
export async function askToResign({ you, turn, players }) {
  const seat = you.seats.includes(turn) ? turn : you.seats.find((each) => !players[each].left);
  const question = t("{name}, do you want to resign?", { name: players[seat ?? turn].name });
  return (await confirmed(question, t("Resign"))) ? { action: "resign", seat } : null;
}
