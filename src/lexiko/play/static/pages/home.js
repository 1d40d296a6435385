// The first page: go on with a game, or start one.

import { placeOf } from "/static/board/state.js";
import { inAddress } from "/static/lib/address.js";
import { fill, find, offer } from "/static/lib/dom.js";
import { t } from "/static/lib/i18n.js";
import { loadLook, loadOptions, offerEditions, offerLists } from "/static/table/editions.js";
import { drawEntry } from "/static/table/entries.js";
import { needsLook } from "/static/table/news.js";
import { showBoard } from "/static/table/table.js";
import { followOpenGames } from "/static/table/turns.js";
import { challengeName, rulesName } from "../rule-names.js";
import { botSeat, openForm, ownSeat, select, showSeats } from "../seats.js";

/** Of the games that wait for somebody else and have no news, so many are shown. */
const OTHER_GAMES = 3;

const form = find("#new-game", HTMLFormElement);
const time = find("input[name=time]", HTMLInputElement);
const options = await loadOptions();
const seats = [ownSeat()];

function opponent() {
  const mode = String(new FormData(form).get("mode"));
  return mode === "bot" ? botSeat() : { who: mode, name: "" };
}

function drawSeats() {
  const most = options.editions.find(({ id }) => id === select("edition").value)?.max_players ?? 2;
  showSeats(seats, {
    levels: options.levels,
    bots: options.bots,
    fewest: 2,
    most,
    newSeat: opponent,
  });
}

function chooseMode() {
  seats.splice(0, seats.length, { ...seats[0], who: "local" });
  drawSeats();
}

function chooseRules() {
  const rules = options.rules.find(({ id }) => id === select("rules").value) ?? options.rules[0];
  select("challenge").value = rules.challenge ?? "";
  time.value = rules.minutes ? String(rules.minutes) : "";
  select("unit").selectedIndex = 0;
  chooseUnit();
}

const minutesInUnit = () => Number(select("unit").value);

function chooseUnit() {
  time.max = String(options.limits.clock_minutes / minutesInUnit());
}

/**
 * Two words that cross on the star, where the edition has their letters but for one.
 * @param {import("/static/board/state.js").Look} look
 */
function greeting(look) {
  const { row, column } = placeOf(look, look.star);
  const [across, down] = [Array.from("LEXIKO"), Array.from(t("PLAY"))];
  const crossing = across.findIndex((letter) => down.includes(letter));
  const [left, top] = [column - 2, row - down.indexOf(across[crossing])];
  const words = [
    across.map((letter, step) => ({ row, column: left + step, letter })),
    down.map((letter, step) => ({ row: top + step, column: left + crossing, letter })),
  ];
  // A blank stands in for a letter that the edition lacks, such as K in Spanish.
  const tiles = words.flat().map((it) => ({ ...it, blank: !look.letters.includes(it.letter) }));
  return tiles.filter(({ blank }) => blank).length > 1 ? [] : tiles;
}

async function chooseEdition() {
  const edition = select("edition").value;
  offerLists(select("word_list"), options, edition);
  find("#no-list").hidden = select("word_list").value !== "";
  drawSeats();
  const look = await loadLook(edition);
  if (edition === select("edition").value) showBoard(find("#board"), look, greeting(look));
}

/** @type {(ids: string[], name: (id: string) => string) => [string, string][]} */
const named = (ids, name) => ids.map((id) => [id, name(id)]);
const ruleSets = options.rules.map(({ id }) => id);
offerEditions(select("edition"), options);
const linked = options.editions.find(({ id }) => id === inAddress("edition"));
if (linked) select("edition").value = linked.id;
offer(select("rules"), named(ruleSets, rulesName));
offer(select("challenge"), named(options.challenges, challengeName));
chooseRules();
chooseEdition();

find("#modes").addEventListener("change", chooseMode);
select("edition").addEventListener("change", chooseEdition);
select("rules").addEventListener("change", chooseRules);
select("unit").addEventListener("change", chooseUnit);
select("word_list").addEventListener("change", () => {
  find("#no-list").hidden = select("word_list").value !== "";
});
openForm(form, "/games", () => ({
  seats,
  rules: select("rules").value,
  challenge: select("challenge").value,
  minutes: Number(time.value) * minutesInUnit(),
  first: select("first").value ? 0 : null,
}));

followOpenGames((games) => {
  const shown = games.slice(0, games.filter(needsLook).length + OTHER_GAMES);
  fill(find("#resume ul"), ...shown.map((game) => drawEntry(game)));
  find("#resume").hidden = games.length === 0;
});
