// Resident memory, as Linux reports it.
import { appendFileSync, linkSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { flatFolder, put, text } from './inputs.js';
import { ms, table } from './measure.js';

const megabytes = ({ pid }, field) =>
  `${Math.round(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024)} MB`;

export async function memory({ folder, startReference, startGatefold }, wanted) {
  if (process.platform !== 'linux') return;
  const row = table('Memory of the server', ['Work', 'Gatefold', 'Time', 'Aim']);
  const peak = async (name, work) => {
    const server = await startGatefold();
    const began = performance.now();
    if (!(await work(server))) throw new Error(`Wrong answer: ${name}`);
    row(name, `${megabytes(server, 'VmHWM')} at most`, ms(performance.now() - began), 'under 150 MB');
    await server.close();
  };

  if (wanted('Memory: idle')) {
    // The day's first server also prunes the kept versions, and is not idle.
    await startGatefold().then((first) => setTimeout(3000).then(first.close));
    const servers = [await startReference(), await startGatefold()];
    await setTimeout(2000);
    row('Idle', megabytes(servers[1], 'VmRSS'), '', `the reference's ${megabytes(servers[0], 'VmRSS')}`);
    await Promise.all(servers.map((server) => server.close()));
  }

  if (wanted('Memory: paging')) {
    const [path, block] = [put(join(folder, 'huge.log'), ''), text(2 ** 24)];
    for (let count = 0; count < 128; count++) appendFileSync(path, block);
    await peak('Every page of a 2 GB file', async (server) => {
      let bytes = 0;
      for (let rest = { path }; rest;) {
        const answer = await server.call('read_text_file', rest);
        const note = answer.lastIndexOf('\n[Cut: ');
        bytes += note < 0 ? answer.length : note;
        rest = note >= 0 && JSON.parse(answer.slice(answer.indexOf('{', note), -1));
      }
      return bytes === block.length * 128;
    });
    await peak('Line 30,000,000 of it', async (server) =>
      (await server.call('read_text_file', { path, offset: 30_000_000, limit: 1 })).includes('lookUp'),
    );
    rmSync(path);
  }

  if (wanted('Memory: a million files')) {
    const [path, seeds] = [
      join(folder, 'million'),
      flatFolder(join(folder, 'seeds'), 100, () => 'a few words\n'),
    ];
    for (let index = 0; index < 10_000; index++) {
      const inner = join(path, `year-${index % 100}`, `batch-${index}`);
      mkdirSync(inner, { recursive: true });
      for (const [at, seed] of seeds.entries()) linkSync(seed, join(inner, `file-${index}-${at}.txt`));
    }
    await peak('Names of a million files', async (server) =>
      (await server.call('search_files', { path, pattern: '*.txt' })).includes('of 1000000 matches'),
    );
    put(join(path, 'year-7', 'needle.txt'), 'a needle\n');
    await peak('Contents of a million files', async (server) =>
      (await server.call('search_content', { path, query: 'needle' })).includes('needle.txt'),
    );
  }
}
