// npm run bench:app [-- launch cards idle activity]: builds the app, measures it and prints a table.
// It needs a display, or xvfb-run.
import { join } from 'node:path';
import { runnerImport } from 'vite';
import { build } from '../scripts/setup/commands.js';
import { installElectron } from '../scripts/setup/electron.js';
import { activityFigures } from './app/activity.js';
import { cardFigures, idleFigures, launchFigures } from './app/everyday.js';

installElectron();
build();

// The tests' own launcher, which is TypeScript.
const load = async (name) =>
  (await runnerImport(join(import.meta.dirname, '..', 'e2e', 'support', name))).module;
const support = Object.assign({}, await load('world.ts'), await load('app.ts'), await load('client.ts'));
const parts = { launch: launchFigures, cards: cardFigures, idle: idleFigures, activity: activityFigures };
const asked = process.argv.slice(2);

console.log('| Work | Measured | Aim |\n|---|---|---|');
for (const part of asked.length > 0 ? asked : Object.keys(parts)) {
  const world = new support.World();
  world.settle();
  try {
    for await (const [work, value, unit, aim] of parts[part]({ ...support, world })) {
      const verdict = aim === undefined ? '' : `${aim} ${unit}${value > aim ? ', missed' : ''}`;
      console.log(`| ${work} | ${value.toFixed(value < 10 ? 1 : 0)} ${unit} | ${verdict} |`);
    }
  } finally {
    await world.end();
  }
}
