import { setTimeout } from 'node:timers/promises';

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export async function medianOf(runs, measure) {
  const values = [];
  for (let run = 0; run < runs; run++) values.push(await measure(run));
  return median(values);
}

/**
 * The milliseconds from `act` until a frame is drawn in which the element at `selector` shows `text`. The page
 * itself looks, since Playwright's waits are too coarse.
 */
export async function untilDrawn(page, selector, text, act) {
  await setTimeout(300);
  await page.evaluate(
    ([where, wanted]) => {
      window.drawnAt = new Promise((resolve) => {
        const look = () =>
          document.querySelector(where)?.textContent.includes(wanted)
            ? window.setTimeout(() => resolve(Date.now()))
            : requestAnimationFrame(look);
        requestAnimationFrame(look);
      });
    },
    [selector, text],
  );
  const startedAt = Date.now();
  await act();
  return (await page.evaluate(() => window.drawnAt)) - startedAt;
}
