// Raw HTML stays text, and links and images become words, so the preview loads nothing and runs nothing.
import { t } from 'i18next';
import { memo } from 'react';
import Markdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { spellOut } from '../language/invisible.ts';

/** Parsing blocks the window, and crafted Markdown takes more than linear time. */
const previewCharacters = 30_000;

const heading: Components['h1'] = ({ node, children }) => (
  <p className={`markdown-${node?.tagName}`}>{children}</p>
);

const components: Components = {
  a: ({ children, href }) => (
    <>
      <u>{children}</u>
      {href && href !== children && <span className="soft"> ({href})</span>}
    </>
  ),
  img: ({ alt, src }) => (
    <span className="markdown-image">
      {t('change.image', { name: [alt, src].filter(Boolean).join(' · ') })}
    </span>
  ),
  input: ({ checked }) => (checked ? '☑' : '☐'),
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, heading])),
};

export default memo(function MarkdownPreview({ text }: { text: string }) {
  return (
    <div className="markdown" role="group" aria-label={t('change.preview')} tabIndex={0}>
      {text.length > previewCharacters && <p className="markdown-image">{t('change.previewCut')}</p>}
      <Markdown remarkPlugins={[remarkGfm]} components={components} urlTransform={(url) => url}>
        {spellOut(text.slice(0, previewCharacters).replace(/^\uFEFF/, ''), '\r\n\t')}
      </Markdown>
    </div>
  );
});
