import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { call } from '../bridge/call.ts';
import { Dialog } from '../design/dialog.tsx';
import { Notice } from '../design/notice.tsx';
import { Loaded } from '../design/page.tsx';
import { Path } from '../design/text.tsx';
import { Tasks } from '../shell/tasks.tsx';

export function Verify({ onClose }: { onClose(): void }) {
  const check = useQuery({
    queryKey: ['verify'],
    queryFn: () => call('activity:verify', undefined),
    gcTime: 0,
  });
  return (
    <Dialog title={t('verify.title')} onClose={onClose}>
      {check.isPending && <Tasks kind="verify" />}
      <Loaded query={check}>
        {({ records, problems }) =>
          problems.length === 0 ? (
            <Notice tone="good" role="status" title={t('verify.intact')}>
              {t('verify.checked', { count: records })}
            </Notice>
          ) : (
            problems.map(({ file, line, kind }) => (
              <Notice
                key={file}
                tone={kind === 'torn-last-line' ? 'warning' : 'danger'}
                title={t(`verify.${kind}`)}
              >
                <Path path={file} /> {t('common.line', { line })}
              </Notice>
            ))
          )
        }
      </Loaded>
      <p className="soft small">{t('verify.limit')}</p>
    </Dialog>
  );
}
