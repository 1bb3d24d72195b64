// Talking to the class's routes.

import { proof } from "./proof.js";

const PATIENCE_MS = 8000;
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const address = (path) => new URL(`${path}?language=${document.documentElement.lang}`, import.meta.url);

// Gives the reply with its `status`, which is 0 if none came. A refusal's words are in `refusal`.
export async function ask(path, content, keepalive = false, patience = PATIENCE_MS) {
  const body = content instanceof Blob ? content : JSON.stringify(content);
  const stop = new AbortController();
  setTimeout(() => stop.abort(), patience);
  try {
    const options = { method: body ? "POST" : "GET", body, headers: { "X-Cardlib": "1" }, keepalive };
    const url = address(path);
    if (path.startsWith("teacher/")) url.searchParams.set("proof", proof());
    const reply = await fetch(url, { ...options, signal: stop.signal });
    return { ...(await reply.json()), status: reply.status, ok: reply.ok };
  } catch {
    return { status: 0, ok: false };
  }
}
