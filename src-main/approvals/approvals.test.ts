import { resolve } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Topics } from '../ipc/topics.ts';
import { Approvals } from './approvals.ts';
import { grantFolderOf, Grants } from './grants.ts';

const at = (path) => resolve('/', path);
const write = (path) => ({ kind: 'create', path: at(path), entry: 'file', warnings: [] });
const move = (path, to) => ({ ...write(path), kind: 'move', destination: at(to) });

function questionOf(operations, { link = new AbortController(), transport = 'stdio', ...request } = {}) {
  return {
    request: { id: 'same', tool: 'tool', operations, reasons: [], folders: [at('docs')], ...request },
    connection: { id: 'same', client: 'Same name', transport },
    link: link.signal,
    withdrawn: new AbortController().signal,
    answer: vi.fn(),
  };
}

afterEach(() => vi.useRealTimers());

test.each([
  ['a file', questionOf([write('docs/a/x.md')]), at('docs/a')],
  ['a file at the top', questionOf([write('docs/x.md')]), at('docs')],
  ['a move', questionOf([move('docs/a/b/x', 'docs/a/c/x')]), at('docs/a')],
  ['names that share a start', questionOf([write('docs/a/x'), write('docs/ab/x')]), at('docs')],
  ['two folders', questionOf([move('docs/x', 'pics/x')], { folders: [at('docs'), at('pics')] }), null],
  ['the folder itself', questionOf([write('docs')]), null],
  ['a reason to ask', questionOf([write('docs/x')], { reasons: [{ kind: 'brake' }] }), null],
  ['a guarded file', questionOf([{ ...write('docs/AGENTS.md'), warnings: ['guarded'] }]), null],
  ['no connection', questionOf([write('docs/x')], { transport: 'sessionless' }), null],
  ['no operation', questionOf([]), null],
])('the folder offered for %s', (_, question, folder) => {
  expect(grantFolderOf(question)).toBe(folder);
});

describe('a grant for docs/a', () => {
  function granted(minutes = null) {
    const link = new AbortController();
    const grants = new Grants(new Topics());
    const approvals = new Approvals(new Topics(), grants);
    const ask = (operations, options) => {
      const question = questionOf(operations, { link, ...options });
      approvals.receive(question);
      return question.answer;
    };
    const [first, waiting] = [ask([write('docs/a/x')]), ask([write('docs/a/y')])];
    approvals.handlers['approvals:grant']({
      id: approvals.handlers['approvals:list']({ known: [] })[0].id,
      minutes,
    });
    return { link, grants, ask, first, waiting };
  }

  test('approves its card, and answers the waiting and later ones inside', () => {
    const { ask, first, waiting } = granted();
    expect(first).toHaveBeenCalledExactlyOnceWith({ kind: 'approved' });
    expect(waiting).toHaveBeenCalledExactlyOnceWith({ kind: 'grant' });
    expect(ask([move('docs/a/x', 'docs/a/deep/x')])).toHaveBeenCalledExactlyOnceWith({ kind: 'grant' });
  });

  test.each([
    ['a sibling', [write('docs/ab/x')]],
    ['a move out', [move('docs/a/x', 'docs/x')]],
    ['a move in', [move('docs/x', 'docs/a/x')]],
    ['the subfolder itself', [{ ...write('docs/a'), kind: 'delete' }]],
    ['a batch with one path outside', [write('docs/a/x'), write('docs/x')]],
    ['a reason to ask', [write('docs/a/x')], { reasons: [{ kind: 'read-in-part' }] }],
    ['another socket with the same name and id', [write('docs/a/x')], { link: new AbortController() }],
  ])('does not cover %s', (_, operations, options) => {
    expect(granted().ask(operations, options)).not.toHaveBeenCalled();
  });

  test.each([
    ['its time is up', () => vi.advanceTimersByTime(15 * 60_000)],
    ['the computer has slept past its time', () => vi.setSystemTime(Date.now() + 15 * 60_000)],
    ['the client disconnects', ({ link }) => link.abort()],
    ['it is revoked', ({ grants }) => grants.handlers['grants:revoke'](grants.handlers['grants:list']()[0])],
  ])('ends when %s', (_, end) => {
    vi.useFakeTimers();
    const given = granted(15);
    expect(given.grants.handlers['grants:list']()).toHaveLength(1);
    end(given);
    expect(given.grants.handlers['grants:list']()).toEqual([]);
    expect(given.ask([write('docs/a/z')])).not.toHaveBeenCalled();
  });
});
