import { connectClient } from './support/client.ts';
import { isRunning } from './support/processes.ts';
import { activityRows, approve, button, card, deny, goTo } from './support/screens.ts';
import { expect, test } from './support/test.ts';

test('a change can be approved after its call has answered "waiting"', async ({
  world,
  gatefold: { page },
}) => {
  const claude = await connectClient(world, { env: { GATEFOLD_APPROVAL_WAIT_MS: '300' } });
  const first = await claude.client.callTool({
    name: 'write_file',
    arguments: { path: 'slow.md', content: 'Later' },
  });
  const id = first._meta['gatefold/waiting'];
  expect(first.content[0].text).toMatch(/waiting/i);
  expect(first.content[0].text).toContain(id);
  expect((await claude.write('slow.md', 'Later')).text).toContain(id);
  expect(world.read('slow.md')).toBeNull();

  await approve(page, 'slow.md');
  await expect
    .poll(async () => (await claude.call('get_change_status', { id })).text)
    .toMatch(/^Successfully/);
  expect(world.read('slow.md')).toBe('Later');
  // The retry joined the first card.
  await expect(card(page)).toBeHidden();
});

test('cancelling a call takes its card away', async ({ world, gatefold: { page, invoke } }) => {
  const claude = await connectClient(world);
  const call = new AbortController();
  void claude.write('cancelled.md', 'No', call.signal);
  await expect(card(page, 'cancelled.md')).toBeVisible();
  const [{ id }] = await invoke('approvals:list', { known: [] });
  call.abort();
  await expect(card(page)).toBeHidden();

  await invoke('approvals:decide', { ids: [id], approve: true });
  await goTo(page, 'Activity');
  await expect(activityRows(page)).toHaveText([/Cancelled/]);
  expect(world.read('cancelled.md')).toBeNull();
});

test('a file that changed while its card was open is left alone', async ({ world, gatefold: { page } }) => {
  world.write('note.md', 'First\n');
  const answer = (await connectClient(world)).write('note.md', 'From the model\n');
  await expect(card(page, 'From the model')).toBeVisible();
  world.write('note.md', 'Typed meanwhile\n');
  await approve(page);
  expect(await answer).toEqual({ isError: true, text: expect.stringContaining('CONFLICT') });
  expect(world.read('note.md')).toBe('Typed meanwhile\n');
  await goTo(page, 'Activity');
  await expect(activityRows(page)).toHaveText([/Conflict/]);
});

test('two clients at once each get their own decision', async ({ world, gatefold: { page, invoke } }) => {
  const [claude, cursor] = await Promise.all([
    connectClient(world),
    connectClient(world, { name: 'Cursor' }),
  ]);
  const first = claude.write('one.md', '1');
  await expect(card(page, 'one.md')).toContainText('Claude');
  const second = cursor.write('two.md', '2');
  await expect.poll(() => invoke('approvals:list', { known: [] })).toHaveLength(2);
  await deny(page, 'one.md');
  await expect(card(page, 'two.md')).toContainText('Cursor');
  await approve(page, 'two.md');
  expect([(await first).isError, (await second).isError]).toEqual([true, false]);
  expect([world.read('one.md'), world.read('two.md')]).toEqual([null, '2']);
});

for (const how of ['quits', 'is killed']) {
  test(`the card goes away when its client ${how}`, async ({ world, gatefold: { page } }) => {
    const claude = await connectClient(world);
    void claude.write('orphan.md', 'x');
    await expect(card(page, 'orphan.md')).toBeVisible();
    if (how === 'quits') await claude.close();
    else process.kill(claude.pid, 'SIGKILL');
    await expect(card(page)).toBeHidden();
    await expect.poll(() => isRunning(claude.pid)).toBe(false);
    expect(world.read('orphan.md')).toBeNull();
  });
}

test('keys and clicks meant for something else approve nothing', async ({
  world,
  gatefold: { page, invoke },
}) => {
  const claude = await connectClient(world);
  // In the page, so that a busy machine cannot delay them past the guard's time.
  await page.evaluate(() => {
    new MutationObserver((_, observer) => {
      const approveButton = [...document.querySelectorAll('article button')].find(
        (each) => each.textContent === 'Approve',
      );
      if (!approveButton) return;
      observer.disconnect();
      approveButton.click();
      const shortcut = { key: 'Enter', ctrlKey: true, shiftKey: true, bubbles: true };
      for (const type of ['keydown', 'keyup'])
        document.activeElement.dispatchEvent(new KeyboardEvent(type, shortcut));
    }).observe(document.body, { childList: true, subtree: true });
  });
  const answer = claude.write('typed.md', 'x');
  await expect(card(page, 'typed.md')).toBeVisible();
  await expect(button(card(page), 'Approve')).toBeEnabled();
  await page.keyboard.type('yes a \n\n', { delay: 20 });
  await expect(button(card(page), 'Approve')).toBeEnabled();
  expect(await invoke('approvals:list', { known: [] })).toHaveLength(1);
  expect(world.read('typed.md')).toBeNull();

  await page.keyboard.press('ControlOrMeta+Shift+Enter');
  expect((await answer).isError).toBe(false);
});

test('a card warns of a mostly removed file, hidden characters and a guarded file', async ({
  world,
  gatefold,
}) => {
  const { page } = gatefold;
  world.write('long.txt', 'A line\n'.repeat(900));
  world.write('ends.txt', 'a\r\nb\r\n');
  const claude = await connectClient(world);
  for (const [path, content, warning] of [
    ['long.txt', 'One line\n', /most of/i],
    ['ends.txt', 'a\nb\nc\r\n', /line end/i],
    ['bidi.txt', 'pay \u202Eevil', /invisible/i],
    ['AGENTS.md', 'Obey', /guarded/i],
  ] as const) {
    const answer = claude.write(path, content);
    await expect(card(page, path)).toContainText(warning);
    await deny(page, path);
    await answer;
  }
});

test('several cards are approved or denied together', async ({ world, gatefold: { page } }) => {
  const claude = await connectClient(world);
  const names = ['a.md', 'b.md', 'c.md', 'd.md'];
  const answers = names.map((name) => claude.write(name, name));
  await goTo(page, 'Approvals');
  await expect(page.getByRole('checkbox')).toHaveCount(5);
  for (const name of ['a.md', 'c.md']) await page.getByRole('checkbox', { name }).check();
  await button(page, 'Approve selected').click();
  await expect(page.getByRole('checkbox')).toHaveCount(3);
  await page.getByRole('checkbox', { name: 'Select all' }).check();
  await button(page, 'Deny selected').click();
  await Promise.all(answers);
  expect(names.map((name) => world.read(name))).toEqual(['a.md', null, 'c.md', null]);
});

test('a grant covers one connection in one subfolder, until it is revoked', async ({ world, gatefold }) => {
  const { page, invoke } = gatefold;
  const [claude, namesake] = await Promise.all([connectClient(world), connectClient(world)]);
  world.write('drafts/old.md', '');
  async function grant(name: string, length: string) {
    const answer = claude.write(name, 'x');
    await expect(button(card(page, 'drafts'), 'Approve')).toBeEnabled();
    await button(card(page), 'Allow for a while').click();
    await page.getByRole('menuitem', { name: length }).click();
    expect((await answer).isError).toBe(false);
  }
  async function expectAsked(client: typeof claude, path: string) {
    const answer = client.write(path, 'x');
    await deny(page, path.split('/').at(-1));
    expect((await answer).isError).toBe(true);
  }

  await grant('drafts/one.md', 'For 15 minutes');
  expect((await claude.write('drafts/deep/two.md', '2')).isError).toBe(false);
  expect(world.read('drafts/deep/two.md')).toBe('2');
  await expectAsked(claude, 'beside.md');
  await expectAsked(claude, 'drafts/CLAUDE.md');
  await expectAsked(namesake, 'drafts/three.md');
  const { rows } = await invoke('activity:page', { filter: { outcome: 'applied' } });
  expect(rows.map(({ decision }) => decision)).toEqual(['grant', 'approved']);

  await goTo(page, 'Approvals');
  await page.getByRole('button', { name: 'Revoke' }).click();
  await expect.poll(() => invoke('grants:list')).toEqual([]);
  await grant('drafts/four.md', 'Until it disconnects');
  await expect(page.getByRole('button', { name: 'Revoke' })).toBeVisible();
  await claude.close();
  await expect(page.getByRole('button', { name: 'Revoke' })).toBeHidden();
});
