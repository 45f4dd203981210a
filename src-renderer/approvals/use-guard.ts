import { type RefObject, useLayoutEffect, useState } from 'react';
import { Guard } from './guard.ts';

/** Guards the approving controls inside `area`. A new `subject` counts as a card that has just appeared. */
export function useGuard(area: RefObject<HTMLElement | null>, subject: string) {
  const [ready, setReady] = useState(false);
  const [guard] = useState(() => new Guard(setReady));

  useLayoutEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    const disturb = () => guard.disturb();
    const onKeyDown = ({ key, repeat, target, ctrlKey, metaKey }: KeyboardEvent) => {
      const typing = target instanceof HTMLInputElement && target.type === 'text';
      guard.keyDown({ key, repeat, stray: !typing && !ctrlKey && !metaKey && /^\S$/u.test(key) });
    };
    window.addEventListener('keydown', onKeyDown, options);
    window.addEventListener('pointerdown', () => guard.press(), options);
    for (const end of ['keyup', 'pointerup']) window.addEventListener(end, () => guard.release(), options);
    for (const change of ['focus', 'resize'])
      window.addEventListener(change, disturb, { signal: listening.signal });
    document.addEventListener('visibilitychange', disturb, options);
    // The area is laid out within its parent, so it cannot move unless one of the two changes size.
    const sizes = new ResizeObserver(disturb);
    for (const element of [area.current, area.current?.parentElement]) if (element) sizes.observe(element);
    disturb();
    return () => {
      listening.abort();
      sizes.disconnect();
      guard.stop();
    };
  }, [area, guard, subject]);

  /** Asks the guard itself, since `ready` may be one render behind. */
  const guarded = (approve: () => void) => () => {
    if (guard.ready) approve();
  };
  return { ready, guarded };
}
