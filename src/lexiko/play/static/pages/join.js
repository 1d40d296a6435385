// An invitation to a seat, or to watch.

import { ApiError, get, oneAtATime, post } from "/static/lib/api.js";
import { fill, find, h, onSubmit } from "/static/lib/dom.js";
import { t } from "/static/lib/i18n.js";
import { remember, remembered } from "/static/lib/remembered.js";
import { editionName } from "/static/table/editions.js";
import { gameId } from "/static/table/table.js";
import { rulesName } from "../rule-names.js";

const form = find("#join", HTMLFormElement);
const name = find("input[name=name]", HTMLInputElement);
const path = `/games/${gameId()}/invitations/${encodeURIComponent(form.dataset.secret ?? "")}`;
const enter = () => location.replace(`/games/${gameId()}`);

const join = oneAtATime(async () => {
  await post(path, { name: name.value.trim() });
  if (name.value) remember("name", name.value);
  enter();
});

onSubmit(form, join);

try {
  const { seat, member, teammate, ...about } = await get(path);
  const { edition, rules, players, set_position, variant_title, instructions } = about;
  if (member) enter();
  else if (seat === null || teammate) await join();
  else {
    const kind = variant_title ?? rulesName(rules.id);
    find("#about").textContent = [players.join(" – "), editionName(edition), kind].join(" · ");
    find("#set-position").hidden = !set_position;
    fill(find("#instructions"), ...instructions.map((/** @type {string} */ it) => h("p", {}, it)));
    name.placeholder = players[seat];
    name.value = remembered("name") ?? "";
    form.hidden = false;
    name.focus();
  }
} catch (error) {
  if (!(error instanceof ApiError)) throw error;
  find("h1").textContent = t("This invitation does not work");
  find("#about").textContent = error.message;
  find("#way-out").hidden = false;
}
