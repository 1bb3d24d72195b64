// A pupil's progress and answers, between this browser and the teacher's file.
// The server merges the two copies. What one of them lacks is sent, and never taken as deleted.

import { ask } from "./server.js";
import { CURRENT, keyOf, keys, learners, read, write } from "./storage.js";

const MOST_CHARACTERS = 300_000; // of progress in one message
const MOST_ANSWERS = 1000; // in one message, and kept in case the file is set back to a backup

/** @typedef {import("./storage.js").Entries} Entries */
/** @typedef {[id: string, topic: string, right: boolean, first: boolean, at?: number]} Answer */
/** @typedef {{ owner: string, name: string, run: string, revision: number, progress: Entries }} Pupil */

/** @type {(learner: string) => string} */
export const nameKey = (learner) => `cardlib.class.name.${learner}`;

/** @param {string} key */
function parsed(key) {
  try {
    return JSON.parse(read(key) ?? "null");
  } catch {
    return null;
  }
}

// With class.sqlite 1, a browser kept its one pupil's progress as its first learner's.
function moveEarlierPupil() {
  const owner = read("cardlib.class.owner");
  if (!owner) return;
  for (const [key, text] of Object.entries(learners()["1"] ?? {})) {
    write(keyOf("1", key), null);
    if (!write(keyOf(owner, key), text)) write(keyOf("1", key), text);
  }
  write("cardlib.class.agreed", null);
  if (!learners()["1"]) write("cardlib.class.owner", null);
}

/** An answer waits, also across a reload, until the server has said that it is in the file. */
class Answers {
  /** @param {string} owner */
  constructor(owner) {
    this.outbox = `cardlib.class.answer.${owner}.`;
    this.sent = `cardlib.class.sent.${owner}`;
  }

  /** @returns {[string, Answer][]} */
  waiting() {
    const found = keys().filter((key) => key.startsWith(this.outbox));
    /** @type {[string, Answer][]} */
    const answers = found.map((key) => [key, parsed(key)]);
    return answers.filter(([, answer]) => Array.isArray(answer)).sort(([, a], [, b]) => (a[4] ?? 0) - (b[4] ?? 0));
  }

  /** @param {Answer} answer */
  add(answer) {
    write(`${this.outbox}${answer[0]}.${answer[4]}`, JSON.stringify(answer));
  }

  /**
   * Those that an earlier run of the server has confirmed.
   * @param {string} run
   * @returns {Answer[]}
   */
  toRepeat(run) {
    const sent = parsed(this.sent);
    return sent && sent.run !== run ? sent.answers : [];
  }

  /**
   * @param {string} run
   * @param {[string, Answer][]} confirmed
   */
  confirm(run, confirmed) {
    const firsts = confirmed.map(([, answer]) => answer).filter((answer) => answer[3]);
    const answers = [...(parsed(this.sent)?.answers ?? []), ...firsts].slice(-MOST_ANSWERS);
    write(this.sent, JSON.stringify({ run, answers }));
    for (const [key] of confirmed) write(key, null);
  }
}

/** @param {Pupil} pupil */
export function keeper(pupil) {
  const { owner } = pupil;
  const answers = new Answers(owner);
  const here = () => learners()[owner] ?? {};
  let { run, revision } = pupil;
  /** @type {Entries} Each entry as the server has it. */
  let agreed = {};

  /**
   * An entry that has changed here meanwhile stays, and goes out with the next message.
   * @param {Entries} theirs
   * @param {Entries} sent
   */
  function takeIn(theirs, sent) {
    const news = Object.entries(theirs).filter(([key, text]) => {
      const own = read(keyOf(owner, key));
      return own !== text && [null, agreed[key], sent[key]].includes(own);
    });
    for (const [key, text] of news) write(keyOf(owner, key), text);
    agreed = { ...agreed, ...sent, ...theirs };
    if (news.length) dispatchEvent(new Event("cardlib-restored"));
  }

  function changes() {
    /** @type {Entries} */
    const found = {};
    let room = MOST_CHARACTERS;
    for (const [key, text] of Object.entries(here())) {
      const size = key.length + (text?.length ?? 0);
      if (text === agreed[key] || (size > room && room < MOST_CHARACTERS)) continue;
      found[key] = text;
      room -= size;
    }
    return found;
  }

  /** @param {object} more */
  async function sync(more) {
    const [waiting, repeated, progress] = [answers.waiting().slice(0, MOST_ANSWERS), answers.toRepeat(run), changes()];
    const given = [...repeated, ...waiting.map(([, answer]) => answer)];
    const reply = await ask("sync", { owner, answers: given, progress, since: revision, ...more });
    if (!reply.ok) return reply;
    if (given.length && !reply.refused.answers) answers.confirm(run, waiting);
    takeIn(reply.progress, reply.refused.progress ? {} : progress);
    revision = reply.revision;
    if (reply.run !== run) [run, revision, agreed] = [reply.run, -1, {}];
    return reply;
  }

  moveEarlierPupil();
  write(CURRENT, owner);
  write(nameKey(owner), pupil.name);
  takeIn(pupil.progress, {});
  return {
    sync,
    add: (/** @type {Answer} */ answer) => answers.add(answer),
    unsent: () => answers.waiting().length + Object.keys(changes()).length,
  };
}
