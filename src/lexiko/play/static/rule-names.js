// What the rule sets and the challenge rules are called. The server puts them in the catalogue.

import { tc } from "/static/lib/i18n.js";

/** @param {string} id */
export const rulesName = (id) => tc("rules", id);

/** @param {string} id */
export const challengeName = (id) => tc("challenge", id);
