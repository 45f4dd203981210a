// Documents such as a user might have, and a morning's work on them.
import type { World } from '../support/world.ts';

export const plan = `# Kitchen renovation

## Budget

| Item      | Quote  | Status    |
| --------- | ------ | --------- |
| Cabinets  | 6,400  | confirmed |
| Worktop   | 2,150  | waiting   |
| Electrics | 1,300  | waiting   |

Work starts on **3 March** and should take about four weeks.

## To do

- [x] Measure the room
- [ ] Compare the two worktop quotes
- [ ] Book the electrician
`;

export const revisedPlan = plan
  .replace('2,150  | waiting  ', '1,890  | confirmed')
  .replace('3 March** and should take about four', '10 March** and should take about three')
  .replace('[ ] Compare', '[x] Compare')
  .concat('- [ ] Pay the 30% deposit for the worktop by Friday\n');

const scans = Array.from({ length: 40 }, (_, index) => `scan-${String(index + 1).padStart(3, '0')}.txt`);

export function writeDocuments(world: World) {
  world.write('Home/Kitchen plan.md', plan);
  world.write('Home/Quotes/Stone and Oak.txt', 'Oak worktop, fitted: 1,890\n');
  world.write('Home/Quotes/Granite Works.txt', 'Granite worktop, fitted: 2,150\n');
  world.write('Home/Shopping list.md', '# Shopping\n\n- Tiles\n- Grout\n');
  world.write('Medical/Results.txt', 'Private\n');
  world.write('Old drafts/Letter.txt', 'Dear Sir or Madam,\n');
  world.write('Old drafts/2024/Budget.csv', 'item,cost\n');
  world.write('Website/.env', 'KEY=1\n');
  for (const name of scans) world.write(`Downloads/${name}`, `Receipt ${name}\n`);
}

export const sortingScans = [
  { tool: 'create_directory', path: 'Receipts' },
  ...scans.map((name) => ({
    tool: 'move_file',
    source: `Downloads/${name}`,
    destination: `Receipts/${name}`,
  })),
  { tool: 'write_file', path: 'Receipts/Index.md', content: '# Receipts\n\nForty scans, oldest first.\n' },
];

export const readings: [tool: string, arguments: object][] = [
  ['list_directory', { path: 'Home' }],
  ['search_files', { path: 'Home', query: 'plan' }],
  ['read_text_file', { path: 'Website/.env' }],
  ['read_multiple_files', { paths: ['Home/Quotes/Stone and Oak.txt', 'Home/Quotes/Granite Works.txt'] }],
  ['read_text_file', { path: 'Home/Kitchen plan.md' }],
];
