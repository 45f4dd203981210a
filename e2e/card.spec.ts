import { connectClient } from './support/client.ts';
import { button, card, deny } from './support/screens.ts';
import { expect, test } from './support/test.ts';

test('names and contents stay text, and invisible characters show in all of them', async ({
  world,
  gatefold: { page },
}) => {
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  const client = await connectClient(world, { name: '<b>$t(card.approve)</b>\u202E' });
  const content = '<img src="https://example.com/a.png">\n\n![x](https://example.com/b.png) pay\u200Bment\n';
  void client.write('a &amp; b\u202Etxt.md', content);

  await expect(card(page).getByRole('heading')).toHaveText(
    '<b>$t(card.approve)</b>[U+202E] wants to create a file',
  );
  for (const text of [
    'a &amp; bU+202Etxt.md',
    '<img src="https://example.com/a.png">',
    'payU+200Bment',
    'invisible',
  ]) {
    await expect(card(page)).toContainText(text);
  }
  await page.getByRole('radio', { name: 'Preview' }).check();
  await expect(page.getByRole('group', { name: 'Preview' })).toContainText('Image, not loaded');
  await expect(card(page).locator('img, a, b')).toHaveCount(0);
  expect(await card(page).textContent()).not.toMatch(/[\u200B\u202E]/);
  expect(requests.filter((url) => !url.startsWith('gatefold://'))).toEqual([]);
});

test('the change and the buttons are in view in the smallest window, whatever surrounds them', async ({
  world,
  gatefold: { page, resize },
}) => {
  await resize(800, 560);
  const claude = await connectClient(world);
  const paragraphs = `${'The parties agree to the terms set out below. '.repeat(20)}\n`.repeat(6);
  world.write('Contract.txt', `${paragraphs}The fee is 100.\n${paragraphs}`);
  void claude.write('Contract.txt', `${paragraphs}The fee is 900.\n${paragraphs}`);
  await expect(card(page).locator('mark', { hasText: '900' })).toBeInViewport();
  await deny(page);

  void claude.write(`.vscode/${'long name '.repeat(12)}\u200B.json`, 'x'.repeat(1_000_000));
  await expect(card(page, 'guarded').getByRole('group', { name: 'Changed lines' })).toBeInViewport();
  await expect(button(card(page), 'Approve')).toBeInViewport({ ratio: 1 });
});

test('a card that arrives after Select all is not approved with the rest', async ({
  world,
  gatefold: { page },
}) => {
  const claude = await connectClient(world);
  const selected = ['a.md', 'b.md'].map((name) => claude.write(name, 'text\n'));
  await button(page, 'See all 2').click();
  await page.getByRole('checkbox', { name: 'Select all' }).check();
  void claude.write('late.md', 'text\n');
  await expect(page.getByRole('checkbox', { name: 'Select late.md' })).not.toBeChecked();
  await button(page, 'Approve selected').click();
  await Promise.all(selected);
  await expect(card(page, 'late.md')).toBeVisible();
  expect(['a.md', 'b.md', 'late.md'].map((name) => world.read(name))).toEqual(['text\n', 'text\n', null]);
});
