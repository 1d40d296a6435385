// The players' messages: the list, the field, and the count of unread ones in the top bar.

import { oneAtATime, postWithRetry } from "/static/lib/api.js";
import { classes, find, findButton, h, onSubmit } from "/static/lib/dom.js";
import { dateAndTime, language, tc, tn } from "/static/lib/i18n.js";
import { notify } from "/static/lib/notices.js";
import { messagesRead, noteMessagesRead } from "/static/table/news.js";

/** @import {ChatMessage} from "api" */

/** About a line on a phone. The list has the whole message. */
const LETTERS_IN_NOTICE = 36;
/** About a line of text. */
const SLACK_PIXELS = 20;

/** Phones on the home network reach the server without TLS, and so have no `randomUUID`. */
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {string | number} moment */
const dayOf = (moment) => new Date(moment).toLocaleDateString(language, { dateStyle: "full" });

/** @param {ChatMessage} message */
function drawMessage({ name, text, sent, own }) {
  const who = h("bdi", { class: own ? "visually-hidden" : "who" }, name);
  const about = { class: classes(own && "own"), title: dateAndTime(sent) };
  return h("p", about, who, " ", h("bdi", {}, text));
}

/** @param {ChatMessage} message */
function inBrief({ name, text }) {
  const letters = [...tc("speaker", "{name}: {text}", { name, text })];
  const isCut = letters.length > LETTERS_IN_NOTICE;
  return letters.slice(0, LETTERS_IN_NOTICE).join("") + (isCut ? "…" : "");
}

/** @param {string} id The game's. */
export function openChat(id) {
  const [card, list, badge] = [find("#chat"), find("#chat-messages"), findButton("#unread")];
  const field = find("#chat input", HTMLInputElement);
  const path = `/games/${id}`;
  /** @type {ChatMessage[]} */
  const messages = [];
  let read = messagesRead(path);
  /** A text keeps its key until it is stored, so that sending it again cannot post it twice. */
  let draft = { text: "", key: "" };

  const isAtEnd = () => list.scrollHeight - list.scrollTop - list.clientHeight < SLACK_PIXELS;

  function isLatestInSight() {
    const { bottom } = list.getBoundingClientRect();
    return !document.hidden && isAtEnd() && bottom > SLACK_PIXELS && bottom <= innerHeight;
  }

  function showUnread() {
    if (messages.length > read && isLatestInSight()) {
      read = messages.length;
      noteMessagesRead(path, read);
    }
    const count = messages.slice(read).filter(({ own }) => !own).length;
    badge.hidden = count === 0;
    badge.ariaLabel = tn("{count} new message", "{count} new messages", { count });
    find("#unread span").textContent = String(count);
  }

  /** @param {ChatMessage[]} arrived After a lost connection, all come again. */
  function receive(arrived) {
    const news = arrived.filter(({ number }) => number > messages.length);
    // The answer to a message may overtake an earlier one. The socket brings both, in order.
    if (news[0]?.number !== messages.length + 1) return;
    const follows = isAtEnd();
    for (const message of news) {
      // "See you tonight" must not be taken for today's when it is read on another day.
      const day = dayOf(message.sent);
      if (day !== dayOf(messages.at(-1)?.sent ?? Date.now()))
        list.append(h("time", { class: "soft", datetime: message.sent }, day));
      list.append(drawMessage(message));
      messages.push(message);
    }
    card.hidden = list.hidden = false;
    if (follows || news.some(({ own }) => own)) list.scrollTop = list.scrollHeight;
    showUnread();
    const latest = news.findLast(({ own, number }) => !own && number > read);
    if (latest) notify(inBrief(latest));
  }

  async function send() {
    const typed = field.value;
    const text = typed.trim();
    if (!text) return;
    if (text !== draft.text) draft = { text, key: newKey() };
    receive([await postWithRetry(`${path}/messages`, draft)]);
    draft = { text: "", key: "" };
    // The next message may have been begun meanwhile.
    if (field.value.startsWith(typed)) field.value = field.value.slice(typed.length);
  }

  for (const change of ["scroll", "resize", "visibilitychange"])
    addEventListener(change, () => badge.hidden || showUnread(), { capture: true });
  onSubmit(find("#chat form"), oneAtATime(send));
  badge.addEventListener("click", () => {
    list.scrollTop = list.scrollHeight;
    card.scrollIntoView({ block: "nearest" });
    list.focus({ preventScroll: true });
    showUnread();
  });
  find(".top .brand").after(badge);

  return {
    receive,
    /** @param {boolean} mayWrite */
    show(mayWrite) {
      card.hidden = !mayWrite && messages.length === 0;
      find("#chat form").hidden = !mayWrite;
    },
  };
}
