// A personal link, opened on another device. It asks first: anyone could have sent the link.

import { ApiError, post } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

find("#adopt").addEventListener("click", async () => {
  try {
    await post("/me/link", { secret: location.hash.slice(1) });
    location.replace("/games");
  } catch (error) {
    if (!(error instanceof ApiError && ["bad_input", "bad_request"].includes(error.code)))
      throw error;
    throw new ApiError({ code: "link_cut_short", message: t("link.cut_short") });
  }
});
