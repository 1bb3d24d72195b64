// node try.mjs PYODIDE WORK: runs WORK/pages.json on the archives that the site will carry.

import fs from "node:fs";
import { install } from "../web/install.js";
import { loadPyodideFrom } from "./python.mjs";

const [home, work] = process.argv.slice(2);
/** @param {string} name */
const read = (name) => new Uint8Array(fs.readFileSync(`${work}/${name}`));
const python = await loadPyodideFrom(home, { stdLibURL: `${work}/stdlib` });
const open = install(python, read("cardlib"), read);
/** @type {object[]} */
const pages = JSON.parse(fs.readFileSync(`${work}/pages.json`, "utf8"));
fs.writeFileSync(`${work}/tried.json`, `[${pages.map((page) => open(JSON.stringify(page)).describe())}]`);
