// A personal link, opened on another device. It asks first: anyone could have sent the link.

import { post } from "../lib/api.js";
import { find } from "../lib/dom.js";

find("#adopt").addEventListener("click", async () => {
  await post("/me/link", { secret: location.hash.slice(1) });
  location.replace("/games");
});
