import axe from 'axe-core';
import { expect, test } from './support/test.ts';
import { tour } from './tour/tour.ts';

test('axe finds no violation on any screen or dialog, light or dark', async ({ world }) => {
  test.slow();
  const violations: string[] = [];
  const grounds = new Set<string>();

  await tour(world, 'en', async (stop, { page }) => {
    // The content security policy refuses a script element, and Electron has no second page for axe's own runner.
    if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
    for (const colorScheme of ['light', 'dark'] as const) {
      await page.emulateMedia({ colorScheme });
      grounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
      const found = await page.evaluate(async () => {
        await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
        const rules = { 'target-size': { enabled: true } };
        const results = await window.axe.run({ resultTypes: ['violations'], preload: false, rules });
        return results.violations.flatMap(({ id, nodes }) =>
          nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
        );
      });
      violations.push(...found.map((violation) => `${stop}, ${colorScheme}: ${violation}`));
    }
  });

  expect(grounds.size).toBe(2);
  expect(violations).toEqual([]);
});
