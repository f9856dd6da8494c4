// Calling the service, and telling the user when it refuses.

import { h } from "./dom.js";

let visit = new AbortController();
let working = 0;

/** Drop whatever the page that is being left still waits for. */
export function leavePage() {
  visit.abort();
  visit = new AbortController();
}

export const pageSignal = () => visit.signal;

export class Refusal extends Error {}

/** A GET, or with a body a POST. `onNotes` is given the remarks that come with the answer. */
export async function call(route, body, onNotes) {
  const { signal } = visit;
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let response, answer;
  try {
    response = await fetch(`api/${route}`, { signal, ...(body && post) });
    answer = await response.json();
  } catch {
    signal.throwIfAborted();
    throw new Refusal("The service does not answer. Is analytics serve still running?");
  }
  signal.throwIfAborted();
  if (!response.ok) throw new Refusal(answer.detail);
  onNotes?.(JSON.parse(response.headers.get("Analytics-Notes") ?? "[]"));
  return answer;
}

/** Do what the user asked for, and show any refusal. It gives whether the work was done. */
export async function attempt(work) {
  const main = document.querySelector("main");
  tell("");
  main.ariaBusy = ++working > 0;
  try {
    await work();
    return true;
  } catch (error) {
    if (error instanceof Refusal) tell(error.message);
    else if (error.name !== "AbortError") throw error;
    return false;
  } finally {
    main.ariaBusy = --working > 0;
  }
}

export function tell(text) {
  const dismiss = h("button", { "aria-label": "Dismiss", onclick: () => tell("") }, "×");
  document.getElementById("message").replaceChildren(...(text ? [h("span", text), dismiss] : []));
}

/** For screen readers only. */
export function speak(text) {
  document.getElementById("spoken").textContent = text;
}
