import { t } from 'i18next';
import { CircleCheck, Stethoscope, Wrench } from 'lucide-react';
import type { Check } from '../../src-server/contract/clients.ts';
import { useAction } from '../bridge/queries.ts';
import { Button } from '../design/button.tsx';
import { Notice, Problem } from '../design/notice.tsx';
import { Section } from '../design/page.tsx';
import { Revealed } from '../design/text.tsx';
import { spellOut } from '../language/invisible.ts';

function Finding({
  check: { id, ok, subject, detail, repair },
  onRepaired,
}: {
  check: Check;
  onRepaired(): void;
}) {
  const connect = useAction('clients:connect');
  const title = t(`check.${id}.name`) + (subject ? ` · ${spellOut(subject)}` : '');
  const action = !ok && repair && (
    <Button
      icon={Wrench}
      busy={connect.isPending}
      onClick={() => connect.mutate({ id: repair }, { onSuccess: onRepaired })}
    >
      {t('clients.repair')}
    </Button>
  );
  if (ok)
    return (
      <p className="row small">
        <CircleCheck className="passed" role="img" aria-hidden={false} aria-label={t('outcome.ok')} />
        {title}
      </p>
    );
  return (
    <Notice tone="danger" title={title} action={action}>
      <p>{t(`check.${id}.cure`)}</p>
      {detail && (
        <code>
          <Revealed text={detail} layout={'\n\t'} />
        </code>
      )}
    </Notice>
  );
}

export function Doctor() {
  const doctor = useAction('doctor:run', 'in-place');
  const run = () => doctor.mutate(undefined);
  const problems = doctor.data?.filter(({ ok }) => !ok).length;
  const button = (
    <Button icon={Stethoscope} busy={doctor.isPending} onClick={run}>
      {t('doctor.run')}
    </Button>
  );
  return (
    <Section title={t('doctor.title')} lead={t('doctor.lead')} actions={button}>
      <output>
        {doctor.isPending && t('doctor.running')}
        {problems !== undefined && (
          <strong>{problems ? t('doctor.problems', { count: problems }) : t('doctor.fine')}</strong>
        )}
      </output>
      <Problem error={doctor.error} />
      {doctor.data
        ?.toSorted((a, b) => Number(a.ok) - Number(b.ok))
        .map((check, index) => (
          <Finding key={index} check={check} onRepaired={run} />
        ))}
    </Section>
  );
}
