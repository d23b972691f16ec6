// Measures the built script: calls into Roll20, chat volume, the size of `state`, and the time
// spent on long input.
import { readFileSync } from "node:fs";
import { BUILT_SCRIPT } from "../simulator/driver/node-host.ts";
import { measureKnockDown, measureOrdinaryHit } from "./benchmarks/big-game.ts";
import {
  countStartupReads,
  measureHitInCombat,
  measureOperationCosts,
} from "./benchmarks/calls.ts";
import { measureChatVolume } from "./benchmarks/chat-volume.ts";
import { measureLongInputs } from "./benchmarks/long-text.ts";
import { measureStateSize } from "./benchmarks/state-size.ts";

const TOKEN_COUNTS = [200, 20_000];
const SESSION_COUNT = 104;

const formatKilobytes = (characterCount: number) => `${Math.round(characterCount / 1000)} KB`;

const costsByOperation: Record<string, Record<string, number>> = {};
for (const tokenCount of TOKEN_COUNTS) {
  for (const [operation, cost] of Object.entries(await measureOperationCosts(tokenCount)))
    (costsByOperation[operation] ??= {})[`${tokenCount} tokens`] = cost;
}
console.table(costsByOperation);
console.table({
  "An ordinary hit, 2014 sheet": await measureOrdinaryHit(2014),
  "An ordinary hit, 2024 sheet": await measureOrdinaryHit(2024),
});
console.table({
  "A knock-down, with a whisper": {
    "10 characters": await measureKnockDown(10),
    "1000 characters": await measureKnockDown(1000),
  },
});
console.table({
  "An ordinary hit in a fight": {
    "5 rows": await measureHitInCombat(5),
    "200 rows": await measureHitInCombat(200),
  },
});
console.table({
  "Reads of 2024 sheets at start-up": {
    "0 monsters": await countStartupReads(0),
    "150 monsters": await countStartupReads(150),
  },
});
// `npm run benchmark -- FILE` also measures the chat of the build in FILE, such as a past release.
const [comparisonFile] = process.argv.slice(2);
const builds = {
  "this build": BUILT_SCRIPT,
  ...(comparisonFile && { [comparisonFile]: readFileSync(comparisonFile, "utf8") }),
};
const chatVolumes: Record<string, object> = {};
for (const rule of ["additional", "last-stand"])
  for (const [name, script] of Object.entries(builds))
    chatVolumes[`Three nights, ${rule}, ${name}`] = await measureChatVolume(script, rule);
console.table(chatVolumes);
console.log(
  `state after ${SESSION_COUNT} game nights: ${formatKilobytes(await measureStateSize(SESSION_COUNT))}`,
);
console.table(await measureLongInputs());
console.log(`Built file: ${formatKilobytes(BUILT_SCRIPT.length)}`);
