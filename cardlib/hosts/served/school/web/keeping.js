// A pupil's progress and answers, between this browser and the teacher's file.

import { ask } from "./server.js";

const PROGRESS = "cardlib.1.";
const OWNER = "cardlib.class.owner";
const AGREED = "cardlib.class.agreed"; // the progress as the server last had it
const MOST_CHARACTERS = 300_000; // of progress in one message
const MOST_ANSWERS = 1000;

export function read(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

// Without storage the answers still count, and only the progress is not kept.
export function write(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

function under(prefix) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return Object.fromEntries(keys.map((key) => [key.slice(prefix.length), read(key)]));
  } catch {
    return {};
  }
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

// What has changed here stands; for the rest, and on a browser that is new to them, the server's does.
function restore(owner, theirs) {
  const before = read(OWNER);
  if (before && before !== owner) for (const key in under(PROGRESS)) write(PROGRESS + key, null);
  const agreed = before === owner ? parsed(read(AGREED)) : null;
  const here = under(PROGRESS);
  for (const key in { ...agreed, ...theirs }) {
    if (agreed && here[key] !== agreed[key]) continue;
    if (!write(PROGRESS + key, theirs[key] ?? null)) delete theirs[key];
  }
  write(AGREED, JSON.stringify(theirs));
  write(OWNER, owner);
  dispatchEvent(new Event("cardlib-restored"));
}

function changes() {
  const [agreed, here, found] = [parsed(read(AGREED)) ?? {}, under(PROGRESS), {}];
  let room = MOST_CHARACTERS;
  for (const key in { ...agreed, ...here }) {
    const size = key.length + (here[key]?.length ?? 0);
    if (here[key] === agreed[key] || size > room) continue;
    found[key] = here[key] ?? null;
    room -= size;
  }
  return found;
}

// An answer waits, also across a reload, until the server has said that it is in the file.
export function keeper({ owner, progress }) {
  const outbox = `cardlib.class.answer.${owner}.`;
  const waiting = new Map(Object.entries(under(outbox)).map(([id, text]) => [id, parsed(text)]));
  restore(owner, progress);
  return {
    unsent: () => waiting.size,
    add(answer) {
      waiting.set(answer[0], answer);
      write(outbox + answer[0], JSON.stringify(answer));
    },
    async sync(more) {
      if ((read(OWNER) ?? owner) !== owner) return { status: 401 };
      const [sent, progress] = [[...waiting].slice(0, MOST_ANSWERS), changes()];
      const answers = sent.map(([, answer]) => answer).filter(Boolean);
      const reply = await ask("sync", { owner, answers, progress, ...more });
      if (!reply.ok) return reply;
      for (const [id] of reply.refused.answers ? [] : sent) {
        waiting.delete(id);
        write(outbox + id, null);
      }
      if (!reply.refused.progress && Object.keys(progress).length) {
        const agreed = { ...parsed(read(AGREED)), ...progress };
        write(AGREED, JSON.stringify(agreed, (_, value) => value ?? undefined));
      }
      return reply;
    },
  };
}
