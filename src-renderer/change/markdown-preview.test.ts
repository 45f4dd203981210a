import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import MarkdownPreview from './markdown-preview.tsx';

const render = (text) => renderToStaticMarkup(createElement(MarkdownPreview, { text }));

test('nothing in a preview can load, run or be followed', () => {
  const html = render(
    [
      '![chart](https://example.com/a.png) [bank](javascript:alert(1)) <https://example.com> note[^1]',
      '<img src=x onerror=alert(1)><script>alert(1)</script>',
      '- [x] done',
      '[^1]: A footnote.',
    ].join('\n\n'),
  );
  expect(html).not.toMatch(/<(a|img|script|input|link)\b|href="|src="/);
  expect(html).toContain('&lt;script&gt;');
  expect(html).toContain('(javascript:alert(1))');
});

test('tables and emphasis are drawn, and invisible characters named', () => {
  const html = render('| a |\n| - |\n| **b\u202E** |\n');
  expect(html).toContain('<td><strong>b[U+202E]</strong></td>');
});
