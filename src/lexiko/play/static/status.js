// Where a game stands, in a sentence.

import { joined } from "/static/lib/dom.js";
import { t } from "/static/lib/i18n.js";

/** @import {State} from "api" */

/** @type {Record<string, string>} */
const ENDINGS = {
  out: t("The last tile is played."),
  deadlock: t("Nobody scored any more."),
  resigned: t("The game was resigned."),
  time: t("A clock ran out."),
};

/** At a shared screen it is always somebody's turn, so none counts as yours. @param {State} game */
export const isYourTurn = ({ status, to_act, you }) =>
  status === "playing" && !you.hot_seat && to_act.some((seat) => you.seats.includes(seat));

/** @param {State["players"][number]} player One who has given a seat up before the game. */
export const goneText = ({ name, offered }) =>
  offered
    ? t("{name} has declined the rematch.", { name })
    : t("{name} has left the game.", { name });

/** @param {State} game */
export function statusText(game) {
  const { status, players, winners, ending, turn, you, variant } = game;
  const { name, kind } = players[turn];
  const why = ending && ENDINGS[ending];
  if (status === "waiting") {
    const absent = players.filter((it) => !it.joined);
    const gone = absent.filter(({ left }) => left).map(goneText);
    const names = absent.filter(({ left }) => !left).map(({ name }) => name);
    return joined(" ", ...gone, names.length && t("Waiting for {names} to join.", { names }));
  }
  if (variant?.status) {
    const forfeited = status === "over" && ending !== "out" && ending !== "deadlock";
    return forfeited ? `${variant.status} ${why}` : variant.status;
  }
  if (status === "over") {
    const names = winners.map((seat) => players[seat].name);
    const result =
      names.length === 1 ? t("{names} wins.", { names }) : t("A draw between {names}.", { names });
    return `${result} ${why}`;
  }
  if (you.can.includes("accept"))
    return t("{name}: accept the last play, or challenge it.", { name });
  if (isYourTurn(game)) return t("Your turn");
  return kind === "bot" ? t("{name} is thinking…", { name }) : t("{name} to move", { name });
}
