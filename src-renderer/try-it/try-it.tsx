import './try-it.css';
import { t } from 'i18next';
import { Play } from 'lucide-react';
import { useState } from 'react';
import type { ToolAnswer, ToolInfo } from '../../src-main/ipc/views.ts';
import { useAction, useAnswer } from '../bridge/queries.ts';
import { Button } from '../design/button.tsx';
import { Select } from '../design/choices.tsx';
import { CodeBlock } from '../design/copy.tsx';
import { Badge, Problem } from '../design/notice.tsx';
import { Loaded, Page, Section } from '../design/page.tsx';
import { toolName } from '../language/names.ts';
import { FieldInput } from './field-input.tsx';
import { argumentsFrom, fieldsOf } from './fields.ts';

const scrollIntoView = (element: HTMLElement | null) => void element?.scrollIntoView({ block: 'nearest' });

function Answer({ answer: { isError, content } }: { answer: ToolAnswer }) {
  const badge = (
    <Badge tone={isError ? 'danger' : 'good'}>{t(isError ? 'outcome.failed' : 'outcome.ok')}</Badge>
  );
  return (
    <div ref={scrollIntoView} className="answer">
      <Section title={t('try.answer')} actions={<output>{badge}</output>}>
        {content.map((part, index) => {
          if (part.type === 'text')
            return <CodeBlock key={index} label={t('try.answerText')} text={part.text} />;
          const src = `data:${part.mimeType};base64,${part.data}`;

          return part.type === 'image' ? (
            <img key={index} src={src} alt={t('try.image')} />
          ) : (
            // oxlint-disable-next-line jsx-a11y/media-has-caption -- the user's own file has none
            <audio key={index} src={src} controls />
          );
        })}
      </Section>
    </div>
  );
}

function ToolForm({ tool }: { tool: ToolInfo }) {
  const fields = fieldsOf(tool.inputSchema);
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [invalid, setInvalid] = useState<string[]>([]);
  const call = useAction('server:call', 'in-place');
  const run = () => {
    const parsed = argumentsFrom(fields, typed);
    setInvalid(parsed.invalid);
    if (parsed.invalid.length === 0) call.mutate({ name: tool.name, arguments: parsed.values });
  };
  return (
    <>
      <form
        className="panel padded tool-form"
        onSubmit={(event) => {
          event.preventDefault();
          run();
        }}
      >
        <p className="whole-row soft small" lang="en">
          {tool.description}
        </p>
        {fields.map((field) => (
          <FieldInput
            key={field.name}
            field={field}
            value={typed[field.name] ?? ''}
            invalid={invalid.includes(field.name)}
            onChange={(value) => setTyped({ ...typed, [field.name]: value })}
          />
        ))}
        <div className="whole-row row">
          <Button type="submit" tone="primary" icon={Play} busy={call.isPending}>
            {t('try.run')}
          </Button>
          <span className="soft small">
            {call.isPending ? t('try.running') : !tool.readOnly && t('try.writes')}
          </span>
        </div>
      </form>
      <Problem error={call.error} />
      {call.data && <Answer answer={call.data} />}
    </>
  );
}

export function TryIt() {
  const [name, setName] = useState('list_allowed_directories');
  return (
    <Page title={t('screen.try-it')} lead={t('try.lead')}>
      <Loaded query={useAnswer('server:tools', undefined)}>
        {(tools) => {
          const tool = tools.find((each) => each.name === name);
          return (
            <>
              <div className="field">
                <label htmlFor="tool">{t('try.tool')}</label>
                <Select
                  id="tool"
                  value={name}
                  options={tools.map((each) => [each.name, `${toolName(each.name)} · ${each.name}`])}
                  onChange={setName}
                />
              </div>
              {tool && <ToolForm key={name} tool={tool} />}
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
