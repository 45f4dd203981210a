import { launchApp } from './support/app.ts';
import { connectClient } from './support/client.ts';
import { button, goTo } from './support/screens.ts';
import { expect, test } from './support/test.ts';
import { tour, wordsIn } from './tour/tour.ts';

/** Runs in the page. Names what sticks out of the window or of its own box. */
function findOverflow() {
  const boxes = document.querySelectorAll(
    '.screen, .sidebar, nav, nav button, .button, .card, .card-body, dialog[open], .dialog-body',
  );
  return [...boxes]
    .filter((box) => box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.textContent.slice(0, 80));
}

for (const language of ['es', 'zh-CN', 'ru']) {
  test(`every screen is whole in ${language}, and fits the smallest window`, async ({ world }) => {
    test.slow();
    await tour(world, language, async (stop, { page }) => {
      if (stop.startsWith('unreadable-settings')) return;
      await expect(page.locator('html')).toHaveAttribute('lang', language);
      expect.soft(await page.locator('body').innerText(), stop).not.toMatch(/{{|undefined|NaN|Invalid Date/);
      expect.soft(await page.evaluate(findOverflow), stop).toEqual([]);
    });
  });
}

test('the switch holds at once, with the plurals, dates and sizes of that language', async ({
  world,
  gatefold: { page },
}) => {
  await goTo(page, 'Settings');
  await page.getByRole('combobox', { name: 'Language' }).selectOption('ru');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Настройки');
  await expect(page.getByText('из 2 ГБ')).toBeVisible();

  for (let index = 0; index < 22; index++) world.write(`Архив/${index}.txt`, 'x'.repeat(70));
  void (await connectClient(world)).call('delete_file', { path: 'Архив', recursive: true });
  await expect(page.getByRole('article')).toContainText('22 файла · 1,5 кБ');
  await expect(page.getByRole('article')).toContainText(/отменить до \d+ [а-я]+ \d{4}/);
});

test("the window, and its reason for refusing a folder, follow the system's language", async ({ world }) => {
  test.skip(process.platform !== 'linux', 'Only Linux takes its language from the environment.');
  const { page, pick } = await launchApp(world, { env: { LANG: 'es_MX.UTF-8', LANGUAGE: 'es_MX' } });
  await pick(world.userHome);
  await button(page, wordsIn('es')('folders.add')).click();
  await expect(page.getByText('toda tu carpeta personal')).toBeVisible();
});
