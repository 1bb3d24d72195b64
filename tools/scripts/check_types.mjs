// Runs tsc for `npm run check`. tsc checks whatever is imported, so what it says of exempt scripts is left out here.

import { spawnSync } from "node:child_process";
import fs from "node:fs";

const exempt = [...fs.readFileSync("biome.jsonc", "utf8").matchAll(/"!(.+\.m?js)"/g)].map(([, path]) => path);
const faults = exempt.filter((path) => !fs.existsSync(path)).map((path) => `biome.jsonc: ${path} is gone`);

for (const project of ["pages", "workers"]) {
  const tsc = spawnSync(`tsc --pretty false -p tools/scripts/${project}.json`, { shell: true, encoding: "utf8" });
  // An error's further lines are indented.
  const errors = tsc.stdout.split(/\n(?! )/).filter((error) => error.trim());
  if (tsc.status !== 0 && !errors.length) faults.push(`tsc did not run: ${tsc.stderr}`);
  faults.push(...errors.filter((error) => !exempt.some((path) => error.startsWith(`${path}(`))));
}

for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
