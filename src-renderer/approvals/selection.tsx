import { t } from 'i18next';
import { Check } from 'lucide-react';
import { useId, useRef, useState } from 'react';
import type { Approval } from '../../src-main/ipc/views.ts';
import type { OperationView } from '../../src-server/contract/review.ts';
import { useAction } from '../bridge/queries.ts';
import { LineCounts } from '../change/operation.tsx';
import { describeContents } from '../change/summary.ts';
import { Button } from '../design/button.tsx';
import { Notice, Problem } from '../design/notice.tsx';
import { Path } from '../design/text.tsx';
import { wishOf } from './card.tsx';
import { concernsOf } from './concerns.tsx';
import { ReasonField } from './reason-field.tsx';
import { useGuard } from './use-guard.ts';

function FirstOperation({ operation }: { operation: OperationView }) {
  return (
    <p>
      <Path path={operation.path} />
      {operation.destination && (
        <>
          {' '}
          → <Path path={operation.destination} />
        </>
      )}{' '}
      <LineCounts diff={operation.diff} />
      {operation.entry === 'folder' && <span className="soft small">{describeContents(operation)}</span>}
    </p>
  );
}

/** Stands in for the card while several are ticked, and repeats every warning that they carry. */
export function Selection({ approvals }: { approvals: Approval[] }) {
  const ids = approvals.map(({ id }) => id);
  const titleId = useId();
  const area = useRef<HTMLElement>(null);
  const [reason, setReason] = useState('');
  const decide = useAction('approvals:decide', 'in-place');
  const { ready, guarded } = useGuard(area, ids.join());
  return (
    <section ref={area} className="card" aria-labelledby={titleId}>
      <h2 id={titleId} className="card-head">
        {t('approvals.selected', { count: ids.length })}
      </h2>
      <div className="card-body" role="group" aria-labelledby={titleId} tabIndex={0}>
        {approvals.map((approval) => (
          <div key={approval.id} className="selected-change">
            <p className="soft small">{wishOf(approval)}</p>
            {approval.operations[0] && <FirstOperation operation={approval.operations[0]} />}
            {concernsOf(approval).map((concern) => (
              <Notice key={concern} tone="warning">
                {concern}
              </Notice>
            ))}
          </div>
        ))}
        <Problem error={decide.error} />
      </div>
      <div className="card-foot">
        <div className="row">
          <ReasonField reason={reason} onChange={setReason} />
          <Button onClick={() => decide.mutate({ ids, approve: false, reason: reason.trim() || undefined })}>
            {t('approvals.denySelected')}
          </Button>
        </div>
        <Button
          tone="primary"
          icon={Check}
          busy={!ready}
          onClick={guarded(() => decide.mutate({ ids, approve: true }))}
        >
          {t('approvals.approveSelected')}
        </Button>
      </div>
    </section>
  );
}
