import type { ReactNode } from 'react';
import { appState } from '../bridge/queries.ts';
import { findInvisible, spellOut } from '../language/invisible.ts';
import { splitPath } from '../language/paths.ts';

/** Text from outside, with each invisible character drawn as its code. */
export function Revealed({ text, layout }: { text: string; layout?: string }) {
  const parts: ReactNode[] = [];
  let from = 0;
  for (const { start, end, label } of findInvisible(text, layout)) {
    parts.push(
      text.slice(from, start),
      <span key={start} className="invisible-character">
        {label}
      </span>,
    );
    from = end;
  }
  return (
    <>
      {parts}
      {text.slice(from)}
    </>
  );
}

/** With `oneLine`, the folders give way before the name does. */
export function Path({ path, oneLine }: { path: string; oneLine?: boolean }) {
  const { parent, name } = splitPath(path, appState());
  return (
    <span className={oneLine ? 'path one-line' : 'path'} title={spellOut(path)}>
      <span className="path-parent">
        <bdi dir="ltr">
          <Revealed text={parent} />
        </bdi>
      </span>
      <bdi className="path-name" dir="ltr">
        <Revealed text={name} />
      </bdi>
    </span>
  );
}

export function nameOf(path: string) {
  return spellOut(splitPath(path, appState()).name);
}
