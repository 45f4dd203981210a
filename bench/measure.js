export const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];

/**
 * Median milliseconds of each contender. They take turns in short rounds, so that a busy moment
 * of the machine falls on all. `run` is timed; `check` gets its result, and is not.
 */
export async function race(contenders, seconds = 1.5) {
  const times = contenders.map(() => []);
  const rounds = 6;
  for (let round = 0; round < rounds; round++) {
    for (const [index, { prepare, run, check }] of contenders.entries()) {
      const spent = () => times[index].reduce((sum, time) => sum + time, 0);
      if (times[index].length >= 3 && spent() > seconds * 10_000) continue;
      const until = performance.now() + (seconds * 1000) / rounds;
      do {
        await prepare?.();
        const began = performance.now();
        const result = await run();
        // The first round warms up.
        if (round > 0) times[index].push(performance.now() - began);
        if (!(await check(result))) throw new Error(`Wrong answer: ${String(result).slice(0, 300)}`);
      } while (performance.now() < until);
    }
  }
  return times.map(median);
}

export const ms = (time) => `${Number(time.toPrecision(time < 1 ? 2 : 3)).toLocaleString('en')} ms`;
export const times = (ratio) => `${ratio.toFixed(ratio < 10 ? 2 : 0)}x`;

/** Returns the function that prints a row. A table with no rows is left out. */
export function table(title, heads) {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  const top = [`\n${title}\n`, line(heads), line(heads.map(() => '---'))];
  return (...cells) => console.log([...top.splice(0), line(cells)].join('\n'));
}
