import { t } from 'i18next';
import { X } from 'lucide-react';
import { useState } from 'react';
import { appState, useAction } from '../bridge/queries.ts';
import { Button } from '../design/button.tsx';
import { Confirm } from '../design/dialog.tsx';
import { Page, Section } from '../design/page.tsx';
import { spellOut } from '../language/invisible.ts';
import { PathCheck } from './path-check.tsx';

function HiddenPatterns() {
  const patterns = appState().settings.hiddenPatterns;
  const update = useAction('settings:update');
  const [typed, setTyped] = useState('');
  const [removing, setRemoving] = useState<string>();
  const save = (hiddenPatterns: string[]) => update.mutate({ hiddenPatterns });
  // The defaults stand beside the settings' schema, which is too heavy to load at launch.
  const addDefaults = async () => {
    const { defaultHiddenPatterns } = await import('../../src-server/contract/settings.ts');
    save([...new Set([...defaultHiddenPatterns, ...patterns])]);
  };
  return (
    <Section title={t('rules.patterns')} lead={t('rules.patternsHint')}>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          if (!typed.trim()) return;
          update.mutate(
            { hiddenPatterns: [...new Set([...patterns, typed.trim()])] },
            { onSuccess: () => setTyped('') },
          );
        }}
      >
        <input
          className="grow"
          aria-label={t('rules.pattern')}
          placeholder={t('rules.patternExample')}
          maxLength={500}
          spellCheck={false}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <Button type="submit" tone="primary">
          {t('rules.add')}
        </Button>
      </form>
      <ul className="panel padded row wrap">
        {patterns.length === 0 && <li className="warned">{t('rules.none')}</li>}
        {patterns.map((pattern) => (
          <li key={pattern} className="chip">
            <code>{spellOut(pattern)}</code>
            <Button
              tone="quiet"
              icon={X}
              aria-label={t('common.removeNamed', { name: spellOut(pattern) })}
              onClick={() => setRemoving(pattern)}
            />
          </li>
        ))}
      </ul>
      <div>
        <Button onClick={addDefaults}>{t('rules.defaults')}</Button>
      </div>
      {removing && (
        <Confirm
          title={t('common.removeNamed', { name: spellOut(removing) })}
          action={t('common.remove')}
          onConfirm={() => save(patterns.filter((pattern) => pattern !== removing))}
          onClose={() => setRemoving(undefined)}
        >
          <p>{t(removing.startsWith('!') ? 'rules.removeException' : 'rules.removeHint')}</p>
        </Confirm>
      )}
    </Section>
  );
}

export function Rules() {
  return (
    <Page title={t('screen.rules')} lead={t('rules.lead')}>
      <PathCheck />
      <HiddenPatterns />
      <Section title={t('rules.fixed')}>
        <div className="panel divided">
          <p>{t('rules.fixedGuarded')}</p>
          <p>{t('rules.fixedUnreachable')}</p>
        </div>
      </Section>
    </Page>
  );
}
