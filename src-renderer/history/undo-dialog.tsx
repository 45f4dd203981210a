import './history.css';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { ConflictChoice, UndoConflict, UndoRequest } from '../../src-server/contract/history.ts';
import { call } from '../bridge/call.ts';
import { useAction } from '../bridge/queries.ts';
import { Operations } from '../change/operations.tsx';
import { Button } from '../design/button.tsx';
import { Dialog } from '../design/dialog.tsx';
import { Notice, Problem } from '../design/notice.tsx';
import { Loaded } from '../design/page.tsx';
import { Path } from '../design/text.tsx';
import { showToast } from '../design/toasts.tsx';
import { Tasks } from '../shell/tasks.tsx';

const wording = { change: 'undo', rollback: 'rollback', restore: 'restore' } as const;

function Conflicts(props: {
  conflicts: UndoConflict[];
  choice: ConflictChoice;
  onChoose(choice: ConflictChoice): void;
}) {
  const title = t('undo.conflicts', { count: props.conflicts.length });
  return (
    <Notice tone="warning" title={title}>
      <div className="conflicts" role="group" aria-label={title} tabIndex={0}>
        {props.conflicts.map(({ path, kind }) => (
          <p key={path}>
            <Path path={path} /> · {t(`undo.conflict.${kind}`)}
          </p>
        ))}
      </div>
      <div role="radiogroup" aria-label={t('undo.choose')}>
        {(['skip', 'overwrite'] as const).map((choice) => (
          <label key={choice} className="row conflict-choice">
            <input
              type="radio"
              name="conflict"
              checked={props.choice === choice}
              onChange={() => props.onChoose(choice)}
            />
            {t(`undo.${choice}`)}
          </label>
        ))}
      </div>
    </Notice>
  );
}

interface UndoDialogProps {
  /** Absent while the controls in `children` do not yet say what to take back. */
  request: UndoRequest | undefined;
  onClose(): void;
  children?: ReactNode;
}

/** Previews an undo, a roll-back or a restore, then carries out exactly what it showed. */
export function UndoDialog({ request, onClose, children }: UndoDialogProps) {
  // A choice holds only for the conflicts that the user saw when making it.
  const subject = JSON.stringify(request);
  const [chosen, setChosen] = useState<{ subject: string; choice: ConflictChoice }>();
  const onConflict = chosen && chosen.subject === subject ? chosen.choice : 'refuse';
  const query = useQuery({
    queryKey: ['preview', request, onConflict],
    queryFn: () => call('history:preview', { request: request!, onConflict }),
    enabled: !!request,
    placeholderData: onConflict === 'refuse' ? undefined : keepPreviousData,
    gcTime: 0,
  });
  const undo = useAction('history:undo', 'in-place');
  const preview = query.isFetching || query.isError ? undefined : query.data;
  const words = wording[request?.kind ?? 'rollback'];
  const undecided = !!preview?.conflicts.length && onConflict === 'refuse';

  function leadOf(operations: number, changes: number) {
    if (operations === 0) return t('undo.nothing');
    if (undecided) return t('undo.previewReplacing');
    return words === 'rollback' ? t('rollback.preview', { count: changes }) : t('undo.preview');
  }

  const confirm = () =>
    undo.mutate(
      { request: request!, onConflict, signature: preview!.signature },
      {
        onSuccess() {
          onClose();
          showToast(t(`${words}.done`));
        },
        onError() {
          setChosen(undefined);
          if (onConflict === 'refuse') void query.refetch();
        },
      },
    );
  const footer = (
    <>
      <div className="grow">
        <Tasks kind="undo" />
      </div>
      <Button onClick={onClose}>{t(undo.isPending ? 'common.close' : 'common.cancel')}</Button>
      <Button
        single
        tone="primary"
        busy={!preview?.operations.length || undecided || undo.isPending}
        onClick={confirm}
      >
        {t(`${words}.confirm`)}
      </Button>
    </>
  );

  return (
    <Dialog wide title={t(`${words}.title`)} footer={footer} onClose={onClose}>
      {children}
      <Problem error={undo.error} />
      {request && (
        <Loaded query={query}>
          {({ changes, conflicts, operations, undoable }) => (
            <>
              {conflicts.length > 0 && (
                <Conflicts
                  conflicts={conflicts}
                  choice={onConflict}
                  onChoose={(choice) => setChosen({ subject, choice })}
                />
              )}
              {!undoable && <Notice tone="danger">{t('reason.cannot-undo')}</Notice>}
              <p className="soft">{leadOf(operations.length, changes)}</p>
              <Operations key={subject + onConflict} operations={operations} />
            </>
          )}
        </Loaded>
      )}
    </Dialog>
  );
}
