import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zod';
import { startApprover } from '../../tests/support/approver.ts';
import { readAppRecord, writeAppRecord } from './app-record.ts';
import { ApprovalLink } from './approval-link.ts';
import { appHelloSchema, prove, randomHex, serverHelloSchema } from './protocol.ts';
import { Wire } from './wire.ts';

const connection = { id: 'c1', client: 'Test', transport: 'stdio' };
const request = (id = 'one') => ({
  id,
  tool: 'write_file',
  operations: [],
  reasons: [],
  folders: [],
  undoUntil: null,
});
const never = new AbortController().signal;

function setUp(name = 'home') {
  const root = mkdtempSync(join(tmpdir(), 'link-'));
  const home = join(root, name);
  const link = new ApprovalLink(home, () => connection);
  onTestFinished(() => {
    link.close();
    rmSync(root, { recursive: true });
  });
  return { root, home, link };
}

async function approverIn(home) {
  const approver = await startApprover(home);
  onTestFinished(approver.close);
  return approver;
}

const recordLaunch = (home, launch) =>
  writeAppRecord(home, { format: 1, address: join(home, 'gone'), secret: randomHex(), launch });

test.each(['home', 'long'.repeat(40)])('each card gets its own decision (home %#)', async (name) => {
  const { home, link } = setUp(name);
  const approver = await approverIn(home);
  const asked = [link.ask(request('a'), never), link.ask(request('b'), never)];
  const [first, second] = [await approver.next(), await approver.next()];
  expect(first).toMatchObject({ request: request('a'), connection });
  second.deny('Нет');
  first.approve();
  expect(await Promise.all(asked)).toEqual([{ kind: 'approved' }, { kind: 'denied', reason: 'Нет' }]);
});

test('a card of 40 MB arrives whole', async () => {
  const { home, link } = setUp();
  const approver = await approverIn(home);
  const tool = 'é'.repeat(20_000_000);
  const asked = link.ask({ ...request(), tool }, never);
  const card = await approver.next();
  expect(card.request.tool === tool).toBe(true);
  card.grant();
  expect(await asked).toEqual({ kind: 'grant' });
});

test('aborting withdraws the card, and a late answer fits no other', async () => {
  const { home, link } = setUp();
  const approver = await approverIn(home);
  const call = new AbortController();
  const asked = link.ask(request(), call.signal);
  const card = await approver.next();
  call.abort(new Error('gone'));
  card.approve();
  const again = link.ask(request(), never);
  await expect(asked).rejects.toThrow('gone');
  (await approver.next()).deny();
  expect(await again).toEqual({ kind: 'denied' });
});

test.each(['abort', 'close'])('the app hears of an %s', async (how) => {
  const { home, link } = setUp();
  const approver = await approverIn(home);
  const call = new AbortController();
  const asked = link.ask(request(), call.signal);
  const card = await approver.next();
  if (how === 'abort') call.abort();
  else link.close();
  await expect(asked).rejects.toThrow();
  await card.withdrawn;
});

test('an app that closes fails its cards, and the next one is found', async () => {
  const { home, link } = setUp();
  const first = await approverIn(home);
  const asked = link.ask(request(), never);
  await first.next();
  first.close();
  await expect(asked).rejects.toMatchObject({ code: 'NOBODY_TO_ASK' });
  const second = await approverIn(home);
  const again = link.ask(request(), never);
  (await second.next()).approve();
  expect(await again).toEqual({ kind: 'approved' });
});

test.each([
  [null, /not running/],
  [{ command: join(tmpdir(), 'no-such-gatefold'), args: [], env: {} }, /moved or removed/],
  [{ command: process.execPath, args: ['-e', 'process.exit(3)'], env: {} }, /ended with code 3/],
])('with no app to start, the error names the cause (%#)', async (launch, cause) => {
  const { home, link } = setUp();
  if (launch) recordLaunch(home, launch);
  await expect(link.ask(request(), never)).rejects.toThrow(cause);
});

test('a closed app is started with its recorded variables, and not as Node', async () => {
  const { root, home, link } = setUp();
  const seen = join(root, 'env.json');
  const script = 'fs.writeFileSync(process.argv[1], JSON.stringify(process.env))';
  const env = { RECORDED: 'yes', ELECTRON_RUN_AS_NODE: '1' };
  recordLaunch(home, { command: process.execPath, args: ['-e', script, seen], env });
  const asked = link.ask(request(), never);
  await expect.poll(() => JSON.parse(readFileSync(seen, 'utf8')).RECORDED, { timeout: 30_000 }).toBe('yes');
  expect(JSON.parse(readFileSync(seen, 'utf8'))).not.toHaveProperty('ELECTRON_RUN_AS_NODE');
  (await (await approverIn(home)).next()).approve();
  expect(await asked).toEqual({ kind: 'approved' });
});

test.each([
  ['without the secret', randomHex(), 1, /not running/],
  ['of another version', null, 2, /different versions/],
])('a listener %s sees no card and approves nothing', async (_, secret, version, cause) => {
  const { home, link } = setUp();
  (await startApprover(home)).close();
  const record = readAppRecord(home);
  let heard;
  const listener = createServer(async (socket) => {
    const wire = new Wire(socket);
    const hello = await wire.receive(serverHelloSchema);
    const nonce = randomHex();
    heard = wire.receive(z.unknown()).catch(() => 'nothing');
    wire.send({ version, nonce, proof: prove(secret ?? record.secret, 'app', hello.nonce, nonce) });
    wire.send({ ticket: 1, decision: { kind: 'approved' } });
  }).listen(record.address);
  onTestFinished(() => void listener.close());
  await once(listener, 'listening');
  await expect(link.ask(request(), never)).rejects.toThrow(cause);
  expect(await heard).toBe('nothing');
});

test('garbage and wrong proofs show no card, and the app goes on', async () => {
  const { home, link } = setUp();
  const approver = await approverIn(home);
  const { address } = readAppRecord(home);
  for (const bytes of [randomBytes(100_000), '\0\0\0\x02{}', '\0\0\0\x01{', '\0\0\0\0', '\x7f\0\0\0']) {
    const socket = connect(address).on('error', () => {});
    socket.resume().write(bytes);
    await new Promise((resolve) => socket.on('close', resolve));
  }
  const wire = new Wire(connect(address));
  wire.send({ version: 1, nonce: randomHex() });
  wire.send({ proof: (await wire.receive(appHelloSchema)).proof });
  wire.send({ kind: 'ask', ticket: 1, request: request(), connection });
  await expect(wire.receive(z.unknown())).rejects.toThrow();
  expect(approver.cards).toEqual([]);

  const asked = link.ask(request(), never);
  (await approver.next()).approve();
  expect(await asked).toEqual({ kind: 'approved' });
});
