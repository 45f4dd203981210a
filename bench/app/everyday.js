import { setTimeout } from 'node:timers/promises';
import { medianOf, untilDrawn } from './timing.js';

export async function* launchFigures({ world, launchApp }) {
  async function launch() {
    const { app, page, quit } = await launchApp(world);
    await page.getByRole('navigation').waitFor();
    await setTimeout(1000);
    // The page is blank until it has the app's state, so its first paint is the working screen.
    const paintedAt = await page.evaluate(
      () => performance.timeOrigin + performance.getEntriesByName('first-contentful-paint')[0].startTime,
    );
    const startedAt = await app.evaluate(() => performance.timeOrigin);
    await quit();
    return paintedAt - startedAt;
  }
  yield ['Launch to first screen, the first time', await launch(), 'ms', 1000];
  yield ['Launch to first screen', await medianOf(5, launch), 'ms', 1000];
}

export async function* cardFigures({ world, launchApp, connectClient }) {
  const { page } = await launchApp(world);
  const client = await connectClient(world);
  await setTimeout(4000);

  async function card(path, content, shown) {
    const call = new AbortController();
    const ms = await untilDrawn(page, 'article', shown, () => void client.write(path, content, call.signal));
    call.abort();
    await page.getByRole('article').waitFor({ state: 'hidden' });
    return ms;
  }
  const small = (run) => card('note.md', `# Note ${run}\n\nA few words.\n`, 'A few words');
  yield ["Call to card, a connection's first", await small('first'), 'ms', 100];
  yield ['Call to card', await medianOf(9, small), 'ms', 100];

  const code = (word) =>
    Array.from(
      { length: 20_000 },
      (_, line) => `export const value${line} = ${word(line)}(${line * 7}, 'text');\n`,
    ).join('');
  world.write(
    'old.js',
    code(() => 'before'),
  );
  for (const [work, path, content] of [
    ['a new file of 20,000 lines', 'new.js', code(() => 'fresh')],
    ['every tenth of 20,000 lines changed', 'old.js', code((line) => (line % 10 ? 'before' : 'after'))],
    ['all of 20,000 lines changed', 'old.js', code(() => 'after')],
  ]) {
    yield [`Call to card, ${work}`, await medianOf(5, () => card(path, content, 'value1 ')), 'ms', 300];
  }

  const rewritten = code(() => 'after');
  let waiting = 0;
  const oneMore = (path, content) =>
    untilDrawn(page, 'nav', `Approvals${++waiting}`, () => void client.write(path, content).catch(() => {}));
  while (waiting < 20) await oneMore(`large-${waiting}.js`, rewritten);
  const behind = await medianOf(5, (run) => oneMore(`small-${run}.md`, 'A few words.'));
  yield ['Call to count in the sidebar, with 20 such cards waiting', behind, 'ms', 100];
}

export async function* idleFigures({ world, launchApp, connectClient }) {
  const { app } = await launchApp(world);
  await connectClient(world);
  await setTimeout(15_000);
  const used = () =>
    app.evaluate(({ app: electron }) =>
      electron.getAppMetrics().reduce((sum, { cpu }) => sum + cpu.cumulativeCPUUsage, 0),
    );
  const seconds = 30;
  const before = await used();
  await setTimeout(seconds * 1000);
  yield ['Idle, window open: share of one core', (((await used()) - before) / seconds) * 100, '%', 1];
}
