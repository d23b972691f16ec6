// `npm run soak:model` checks `SCENARIOS` random scenarios from `SEED` against the model, in one
// shard per core. With `REPLAY`, it prints the transcript of that scenario instead.
import { fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { checkAgainstModel, formatTranscript } from "./scenario.ts";

const { SEED = "1", SCENARIOS = "10000", REPLAY } = process.env;

/** A shard stops after this many failing scenarios, since they probably share one bug. */
const MAX_FAILURES_PER_SHARD = 5;

async function runShard(firstIndex, scenarioCount) {
  const result = { actionCount: 0, failureCount: 0 };
  const options = { seed: Number(SEED), numRuns: 1, onApplied: () => result.actionCount++ };
  for (
    let index = firstIndex;
    index < firstIndex + scenarioCount && result.failureCount < MAX_FAILURES_PER_SHARD;
    index++
  ) {
    await checkAgainstModel({ ...options, firstIndex: index }).catch(({ message }) => {
      result.failureCount++;
      console.error(`${message}\n`);
    });
  }
  process.send(result);
}

async function runAllShards() {
  const shardCount = availableParallelism();
  const getFirstIndex = (shardIndex) => Math.floor((Number(SCENARIOS) * shardIndex) / shardCount);
  const shards = Array.from({ length: shardCount }, async (_, shardIndex) => {
    const child = fork(
      process.argv[1],
      [getFirstIndex(shardIndex), getFirstIndex(shardIndex + 1) - getFirstIndex(shardIndex)].map(
        String,
      ),
    );
    const [result] = await once(child, "message");
    return result;
  });
  const results = await Promise.all(shards);
  const actionCount = results.reduce((sum, result) => sum + result.actionCount, 0);
  const failureCount = results.reduce((sum, result) => sum + result.failureCount, 0);
  console.log(
    `${actionCount} actions applied from seed ${SEED}, ${failureCount} failing scenarios.`,
  );
  process.exitCode = failureCount ? 1 : 0;
}

if (REPLAY) console.log(await formatTranscript(JSON.parse(REPLAY)));
else if (process.argv[2]) await runShard(Number(process.argv[2]), Number(process.argv[3]));
else await runAllShards();
