import { t } from 'i18next';
import { CheckCheck, TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import type { Approval } from '../../src-main/ipc/views.ts';
import { Empty, Loaded, Page } from '../design/page.tsx';
import { nameOf } from '../design/text.tsx';
import { connectionName } from '../language/names.ts';
import { Card } from './card.tsx';
import { concernsOf } from './concerns.tsx';
import { Grants } from './grants.tsx';
import { Selection } from './selection.tsx';
import { useApprovals } from './use-approvals.ts';

function labelOf({ operations }: Approval) {
  return operations.length === 1
    ? nameOf(operations[0]!.path)
    : t('common.changes', { count: operations.length });
}

function Queue({ approvals }: { approvals: Approval[] }) {
  const [openId, setOpenId] = useState<string>();
  // Ids, never "all": a card that arrives after Select all is not part of it.
  const [ticked, setTicked] = useState<string[]>([]);
  const open = approvals.find(({ id }) => id === openId) ?? approvals[0]!;
  const selected = approvals.filter(({ id }) => ticked.includes(id));
  return (
    <div className="queue">
      {approvals.length > 1 && (
        <div className="panel queue-list">
          <label className="row small">
            <input
              type="checkbox"
              checked={selected.length === approvals.length}
              onChange={(event) => setTicked(event.target.checked ? approvals.map(({ id }) => id) : [])}
            />
            {t('approvals.selectAll')}
          </label>
          <ul>
            {approvals.map((approval) => {
              const { id } = approval;
              const show = () => {
                setOpenId(id);
                setTicked([]);
              };
              return (
                <li key={id} className="row">
                  <input
                    type="checkbox"
                    aria-label={t('approvals.select', { name: labelOf(approval) })}
                    checked={ticked.includes(id)}
                    onChange={(event) =>
                      setTicked(event.target.checked ? [...ticked, id] : ticked.filter((each) => each !== id))
                    }
                  />
                  <button
                    type="button"
                    className="grow"
                    aria-current={selected.length === 0 && approval === open}
                    onClick={show}
                  >
                    <strong className="clip">{labelOf(approval)}</strong>
                    <span className="clip soft small">{connectionName(approval.connection)}</span>
                  </button>
                  {concernsOf(approval).length > 0 && (
                    <TriangleAlert
                      className="warned"
                      role="img"
                      aria-hidden={false}
                      aria-label={t('approvals.hasWarning')}
                    />
                  )}
                </li>
              );
            })}
          </ul>
        </div>
      )}
      <div className="queue-card">
        {selected.length > 0 ? <Selection approvals={selected} /> : <Card key={open.id} approval={open} />}
      </div>
    </div>
  );
}

export function Approvals() {
  return (
    <Page title={t('screen.approvals')} fill>
      <Loaded query={useApprovals()}>
        {(approvals) =>
          approvals.length > 0 ? (
            <Queue approvals={approvals} />
          ) : (
            <Empty icon={CheckCheck} title={t('approvals.empty')} hint={t('approvals.emptyHint')} />
          )
        }
      </Loaded>
      <Grants />
    </Page>
  );
}
