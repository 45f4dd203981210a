import './folders.css';
import { t } from 'i18next';
import { Eye, FolderPlus } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import { useAction } from '../bridge/queries.ts';
import { Button, type ButtonProps } from '../design/button.tsx';
import { Notice } from '../design/notice.tsx';
import { Empty } from '../design/page.tsx';
import { showFailure } from '../design/toasts.tsx';
import { navigate, place } from '../shell/navigation.ts';

export function useAddFolder() {
  const picker = useAction('folders:pick');
  const { mutateAsync } = useAction('folders:add', 'in-place');
  const add = (path: string) =>
    void mutateAsync({ path }).catch((error) => showFailure(error, t('folders.refused')));
  const pick = () => picker.mutate(undefined, { onSuccess: (path) => path && add(path) });
  return { pick, add, picking: picker.isPending };
}

export function AddFolderButton({ tone = 'primary' }: Pick<ButtonProps, 'tone'>) {
  const { pick, picking } = useAddFolder();
  return (
    <Button tone={tone} icon={FolderPlus} busy={picking} onClick={pick}>
      {t('folders.add')}
    </Button>
  );
}

/** Stands wherever a folder can be added. */
export function ReadingNotice() {
  return <Notice icon={Eye}>{t('folders.notice')}</Notice>;
}

/** Takes a folder dropped anywhere on the window. */
export function DropTarget() {
  const [dragging, setDragging] = useState(false);
  const { add } = useAddFolder();
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    setDragging(event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null));
    if (event.type !== 'drop') return;
    if (place.get() !== 'welcome') navigate('folders');
    for (const file of event.dataTransfer.files) add(window.gatefold.pathOf(file));
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      window.addEventListener(type, onDrag, listening);
    return () => listening.abort();
  }, []);
  if (!dragging) return null;
  return (
    <div className="drop-target">
      <Empty icon={FolderPlus} title={t('folders.drop')} hint={t('folders.notice')} />
    </div>
  );
}
