// What a review says about turns, in the visitor's language.

import { hasMessage, language, number, percent, t } from "../lib/i18n.js";
import { moveText } from "../table/sheet.js";

/** @import {ReviewedTurn} from "./types.js" */

const MISTAKES_SHOWN = 6;
/** Smaller losses are within the noise of a short search. */
const SMALLEST_WIN_LOST = 0.02;
const SMALLEST_SPREAD_LOST = 8;

/** @param {{win_lost: number | null, spread_lost: number | null}} loss */
const isMistake = ({ win_lost, spread_lost }) =>
  (win_lost ?? 0) >= SMALLEST_WIN_LOST || (spread_lost ?? 0) >= SMALLEST_SPREAD_LOST;

/** @param {ReviewedTurn[]} turns */
export const biggestMistakes = (turns) =>
  turns
    .filter(isMistake)
    .sort(
      (a, b) =>
        (b.win_lost ?? 0) - (a.win_lost ?? 0) || (b.spread_lost ?? 0) - (a.spread_lost ?? 0),
    )
    .slice(0, MISTAKES_SHOWN);

/**
 * What a move gave away. Once the game is decided, only points are left to lose.
 * @param {{win_lost: number | null, spread_lost: number | null}} loss
 */
export const lossText = ({ win_lost, spread_lost }) =>
  (win_lost ?? 0) >= SMALLEST_WIN_LOST
    ? `−${percent(win_lost ?? 0)}`
    : t("review.points_lost", { points: number(spread_lost ?? 0) });

/** @param {ReviewedTurn} turn */
export function reasonText({ reason: { text, points = [] } }) {
  const known = points.length > 0 && points.every(({ code }) => hasMessage(`reason.${code}`));
  if (language === "en" || !known) return text;
  return points.map(({ code, ...figures }) => t(`reason.${code}`, figures)).join(" ");
}

/**
 * How a second try compares with the best move and with the one played in the game.
 * @param {import("../table/types.js").Candidate[]} moves
 */
export function trialText(moves) {
  const [best, tried, played] = [
    moves[0],
    moves.find((move) => move.tried),
    moves.find((move) => move.played),
  ];
  if (!tried || tried.win === null) return t("ranking.thinking");
  const loss = {
    win_lost: (best.win ?? 0) - tried.win,
    spread_lost: (best.spread ?? 0) - (tried.spread ?? 0),
  };
  const better = played && moves.indexOf(tried) < moves.indexOf(played);
  const shortfall = better ? "better" : "short";
  const verdict = tried === best ? "best" : isMistake(loss) ? shortfall : "good";
  return t(`review.trial_${verdict}`, {
    move: moveText(tried),
    win: percent(tried.win),
    loss: lossText(loss),
  });
}
