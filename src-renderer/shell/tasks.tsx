import { t } from 'i18next';
import { X } from 'lucide-react';
import type { Task } from '../../src-main/ipc/views.ts';
import { useAction, useAnswer } from '../bridge/queries.ts';
import { Button } from '../design/button.tsx';

/** Long work, with its progress and a way to cancel it. */
export function Tasks({ kind }: { kind?: Task['kind'] }) {
  const tasks = useAnswer('tasks:list', undefined).data ?? [];
  const cancel = useAction('tasks:cancel');
  return tasks
    .filter((task) => !kind || task.kind === kind)
    .map((task) => {
      const name = t(`task.${task.kind}`);
      return (
        <div key={task.id} className="row task">
          <label className="grow small">
            {name}
            <progress value={task.progress?.done} max={task.progress?.total} />
          </label>
          {task.cancellable && (
            <Button
              tone="quiet"
              icon={X}
              aria-label={t('task.cancel', { name })}
              onClick={() => cancel.mutate({ id: task.id })}
            />
          )}
        </div>
      );
    });
}
