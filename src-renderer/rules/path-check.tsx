import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { EyeOff } from 'lucide-react';
import { useState } from 'react';
import type { PathExplanation } from '../../src-main/ipc/views.ts';
import { GatefoldError } from '../../src-server/contract/errors.ts';
import { answerTo, appState } from '../bridge/queries.ts';
import { Notice, Problem } from '../design/notice.tsx';
import { Loaded, Section } from '../design/page.tsx';
import { nameOf, Path } from '../design/text.tsx';
import { spellOut } from '../language/invisible.ts';

function Explanation({ explanation }: { explanation: PathExplanation }) {
  if ('error' in explanation)
    return <Problem error={new GatefoldError(explanation.error.code, explanation.error.message)} />;
  const { path, verdict } = explanation;
  if (verdict.kind !== 'open') {
    return (
      <Notice icon={EyeOff} title={t('rules.noAccess')}>
        <Path path={path} />
        <p>
          {verdict.kind === 'hidden'
            ? t('rules.hidden', { rule: spellOut(verdict.rule) })
            : t(`rules.${verdict.kind}`)}
        </p>
      </Notice>
    );
  }
  const { access, folder, guardedBy } = verdict;
  const guarded = guardedBy !== undefined && access !== 'read-only';
  return (
    <Notice tone="good" title={t(`accessHint.${guarded && access === 'auto' ? 'ask' : access}`)}>
      <Path path={path} />
      <p>{t('rules.because', { folder: nameOf(folder), access: t(`access.${access}`) })}</p>
      {guarded && <p>{t('rules.guarded', { rule: spellOut(guardedBy) })}</p>}
    </Notice>
  );
}

export function PathCheck() {
  const [path, setPath] = useState('');
  const query = useQuery({
    ...answerTo('rules:explain', { path }),
    enabled: path !== '',
    placeholderData: keepPreviousData,
  });
  const { settings, platform } = appState();
  const example = [settings.folders[0]?.path ?? '~', '.env'].join(platform === 'win32' ? '\\' : '/');
  return (
    <Section title={t('rules.check')} lead={t('rules.checkHint')}>
      <input
        aria-label={t('rules.path')}
        placeholder={example}
        spellCheck={false}
        value={path}
        onChange={(event) => setPath(event.target.value)}
      />
      <div aria-live="polite">
        {path && <Loaded query={query}>{(explanation) => <Explanation explanation={explanation} />}</Loaded>}
      </div>
    </Section>
  );
}
