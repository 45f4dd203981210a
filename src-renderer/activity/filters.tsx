import { t } from 'i18next';
import { Search } from 'lucide-react';
import { outcomes } from '../../src-server/contract/log.ts';
import { appState, useAnswer } from '../bridge/queries.ts';
import { Select } from '../design/choices.tsx';
import { nameOf } from '../design/text.tsx';
import { clientName, toolName } from '../language/names.ts';
import { type Choices, periods } from './filter.ts';

export function Filters({ choices, onChange }: { choices: Choices; onChange(choices: Choices): void }) {
  const { clients = [], tools = [] } = useAnswer('activity:facets', undefined).data ?? {};
  const set = (key: keyof Choices, value: string) => onChange({ ...choices, [key]: value });
  const select = (key: 'client' | 'tool' | 'outcome' | 'folder', options: [string, string][]) => (
    <Select
      aria-label={t(`activity.${key}`)}
      className={choices[key] && 'chosen'}
      value={choices[key]}
      options={[['', t(`activity.all.${key}`)], ...options]}
      onChange={(value) => set(key, value)}
    />
  );
  return (
    <search className="filters">
      <label className="search">
        <Search aria-hidden />
        <input
          type="search"
          maxLength={1000}
          aria-label={t('activity.search')}
          placeholder={t('activity.searchHint')}
          value={choices.search}
          onChange={(event) => set('search', event.target.value)}
        />
      </label>
      <Select
        aria-label={t('activity.time')}
        className={choices.period === 'any' ? undefined : 'chosen'}
        value={choices.period}
        options={periods.map((period) => [period, t(`period.${period}`)])}
        onChange={(value) => set('period', value)}
      />
      {select(
        'client',
        clients.map((client) => [client, clientName(client)]),
      )}
      {select(
        'tool',
        tools.map((tool) => [tool, toolName(tool)]),
      )}
      {select(
        'outcome',
        outcomes.map((outcome) => [outcome, t(`outcome.${outcome}`)]),
      )}
      {select(
        'folder',
        appState().settings.folders.map(({ path }) => [path, nameOf(path)]),
      )}
      {choices.period === 'custom' &&
        (['from', 'to'] as const).map((end) => (
          <label key={end} className="row small moment">
            {t(`activity.${end}`)}
            <input
              className="grow"
              type="datetime-local"
              value={choices[end]}
              onChange={(event) => set(end, event.target.value)}
            />
          </label>
        ))}
    </search>
  );
}
