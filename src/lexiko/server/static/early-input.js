// A page is drawn before its script has the messages and its data. What is pressed meanwhile is
// held, and done once the script has run. Else it would be lost, or a form would reload the page.
// This is no module, because those run only after the page is drawn.

{
  const script = document.currentScript?.dataset.script ?? "";
  const holding = new AbortController();
  /** One event is kept for each control, so that an impatient second press counts once. */
  const held = /** @type {Map<EventTarget, () => void>} */ (new Map());

  /** @param {Event} event */
  function hold(event) {
    const { target, type, isTrusted } = event;
    if (!isTrusted || !(target instanceof Element) || !target.closest("main")) return;
    const button = type === "click" && target.closest("button");
    if (button) held.set(button, () => button.checkVisibility() && button.click());
    else if (target instanceof HTMLFormElement && type === "submit")
      held.set(target, () => target.requestSubmit());
    else if (type === "change")
      held.set(target, () => target.dispatchEvent(new Event(type, { bubbles: true })));
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  for (const type of ["click", "submit", "change"])
    addEventListener(type, hold, { capture: true, signal: holding.signal });

  addEventListener("DOMContentLoaded", async () => {
    // The page's own tag runs the script, so this only waits for its end.
    await import(script).finally(() => holding.abort());
    for (const repeat of held.values()) repeat();
  });
}
