import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { writeLargeLog } from './large-log.js';
import { median, medianOf, untilDrawn } from './timing.js';

const records = 1_000_000;

/** Runs in the page. It sets a control as typing or choosing would, but without Playwright's own delays. */
function setControl([label, value]) {
  const control = document.querySelector(`[aria-label="${label}"]`);
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(control), 'value').set.call(control, value);
  control.dispatchEvent(new Event(control.matches('select') ? 'change' : 'input', { bubbles: true }));
}

/** Runs in the page: the time between frames while the list scrolls by two rows a frame. */
async function scrollFrames() {
  let scroller = document.querySelector('[role=listbox] [role=option]');
  while (getComputedStyle(scroller).overflowY !== 'auto') scroller = scroller.parentElement;
  const times = [];
  while (times.length < 300) {
    times.push(await new Promise(requestAnimationFrame));
    scroller.scrollTop += 104;
  }
  return times.slice(1).map((time, place) => time - times[place]);
}

export async function* activityFigures({ world, launchApp }) {
  writeLargeLog(world.home, world.folder, records, 30);
  const count = `${records.toLocaleString('en')} records`;
  const startedAt = Date.now();
  const { page, invoke } = await launchApp(world);
  while ((await invoke('activity:page', { filter: {} })).rows.length === 0) await setTimeout(20);
  yield [`Launch with no index to the first of ${count}`, Date.now() - startedAt, 'ms'];
  do await setTimeout(1000);
  while ((await invoke('tasks:list')).length > 0);
  yield ['Building their index', (Date.now() - startedAt) / 1000, 's'];
  yield ['Size of that index', statSync(join(world.home, 'index', 'activity.db')).size / 2 ** 20, 'MB'];

  const goTo = (screen) =>
    page.evaluate(
      (name) =>
        [...document.querySelectorAll('nav button')].find((each) => each.textContent === name).click(),
      screen,
    );
  const opening = (screen, selector, text) =>
    medianOf(5, async () => {
      await goTo('Folders');
      return untilDrawn(page, selector, text, () => goTo(screen));
    });
  yield [`Activity opens, ${count}`, await opening('Activity', '[role=listbox]', '.md'), 'ms', 100];

  const set = (label, value) => page.evaluate(setControl, [label, value]);
  for (const [work, label, value, filter] of [
    ['Filter by client', 'Client', 'Zed', { client: 'Zed' }],
    ['Filter by outcome', 'Outcome', 'denied', { outcome: 'denied' }],
    ['Search for a common word', 'Search', 'travel 2020', { search: 'travel 2020' }],
    ['Search for one old file', 'Search', 'needle', { search: 'needle' }],
    ['Search for two Chinese characters', 'Search', '合同', { search: '合同' }],
    ['Search for two common words that never meet', 'Search', 'cursor zed', { search: 'cursor zed' }],
  ]) {
    const { rows } = await invoke('activity:page', { filter });
    // A row that the list does not show in that place without the filter.
    const place = Math.min(rows.length, 7);
    const [where, shown] =
      place > 0
        ? [`[role=option]:nth-child(${place})`, basename(rows[place - 1].path)]
        : ['main', 'Nothing matches'];
    const ms = await medianOf(5, async () => {
      await set(label, '');
      return untilDrawn(page, where, shown, () => set(label, value));
    });
    await set(label, '');
    yield [work, ms, 'ms', 100];
  }

  await setTimeout(300);
  const frames = await page.evaluate(scrollFrames);
  yield ['Scrolling, median frame', median(frames), 'ms', 17];
  yield [
    'Scrolling, 95th percentile',
    frames.toSorted((a, b) => a - b)[Math.floor(frames.length * 0.95)],
    'ms',
    34,
  ];

  const overview = async () => {
    const from = performance.now();
    await invoke('activity:overview', { days: 30 });
    return performance.now() - from;
  };
  yield ["The overview's figures for 30 days", await medianOf(5, overview), 'ms', 100];
}
