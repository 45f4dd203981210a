import { type InfiniteData, keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import {
  ArrowUp,
  Copy,
  Eye,
  FolderInput,
  FolderOpen,
  FolderPlus,
  Layers,
  Pencil,
  Search,
  Trash2,
  Undo2,
} from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { ActivityFilter } from '../../src-main/ipc/channels.ts';
import type { ActivityPage, ActivityRow } from '../../src-main/ipc/views.ts';
import { call } from '../bridge/call.ts';
import { queryClient } from '../bridge/queries.ts';
import { Button } from '../design/button.tsx';
import { Loaded } from '../design/page.tsx';
import { Path } from '../design/text.tsx';
import { VirtualList } from '../design/virtual-list.tsx';
import { formatNumber, formatTime } from '../language/format.ts';
import { clientName, toolName } from '../language/names.ts';
import { OutcomeBadge } from './outcome.tsx';

const toolIcons = [
  [/^search/, Search],
  [/^list|tree$/, FolderOpen],
  [/^move/, FolderInput],
  [/^copy/, Copy],
  [/^delete/, Trash2],
  [/^create_directory/, FolderPlus],
  [/^apply/, Layers],
  [/^(undo|roll_back|restore)$/, Undo2],
] as const;

const isToday = (time: string) => new Date(time).toDateString() === new Date().toDateString();

function LogRow({ row }: { row: ActivityRow }) {
  const Icon = toolIcons.find(([name]) => name.test(row.tool))?.[1] ?? (row.effect === 'read' ? Eye : Pencil);

  return (
    <>
      <span className={row.outcome === 'applied' ? 'tile' : 'tile tone-neutral'}>
        <Icon aria-hidden />
      </span>
      <span className="grow log-words">
        <span className="clip">
          <strong>{toolName(row.tool)}</strong> <span className="soft small">· {clientName(row.client)}</span>
        </span>
        {row.path && (
          <span className="row small">
            <Path path={row.path} oneLine />
            {row.pathCount > 1 && (
              <span className="soft log-more">
                {t('common.andMore', { number: formatNumber(row.pathCount - 1) })}
              </span>
            )}
          </span>
        )}
      </span>
      <OutcomeBadge outcome={row.outcome} />
      <time className="soft small" dateTime={row.time}>
        {!isToday(row.time) && <span>{formatTime(row.time, 'shortDay')}</span>}{' '}
        {formatTime(row.time, 'clock')}
      </time>
    </>
  );
}

/** Follows the log while its top is in view. Further down it holds still, so rows do not move under the reader. */
export function LogList({
  filter,
  empty,
  onOpen,
}: {
  filter: ActivityFilter;
  empty: ReactNode;
  onOpen(id: number): void;
}) {
  const log = useInfiniteQuery({
    queryKey: ['log', filter],
    queryFn: ({ pageParam }) => call('activity:page', { filter, cursor: pageParam }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const { data, refetch, fetchNextPage, hasNextPage, isFetching, isError } = log;
  const rows = useMemo(() => data?.pages.flatMap((page) => page.rows), [data]);
  const [view, setView] = useState({ first: 0, last: 0 });
  const [onView] = useState(() => (first: number, last: number) => setView({ first, last }));
  const [news, setNews] = useState({ heard: 0, shown: 0 });
  const [jumps, setJumps] = useState(0);
  const behind = news.heard > news.shown;

  useEffect(
    () =>
      window.gatefold.subscribe((event) => {
        if (event.kind === 'changed' && event.topic === 'activity')
          setNews((old) => ({ ...old, heard: old.heard + 1 }));
      }),
    [],
  );
  const catchUp = behind && view.first === 0 && !isFetching ? news.heard : undefined;
  useEffect(() => {
    if (catchUp === undefined) return;
    queryClient.setQueryData<InfiniteData<ActivityPage>>(
      ['log', filter],
      (old) => old && { pages: old.pages.slice(0, 1), pageParams: old.pageParams.slice(0, 1) },
    );
    void refetch().then(() => setNews((old) => ({ ...old, shown: catchUp })));
  }, [catchUp, filter, refetch]);
  const nearEnd = !!rows && view.last > rows.length - 30;
  useEffect(() => {
    if (nearEnd && hasNextPage && !isFetching && !isError) void fetchNextPage();
  }, [nearEnd, hasNextPage, isFetching, isError, fetchNextPage]);

  return (
    <div className="panel log">
      <Loaded query={{ data: rows, error: log.error, refetch }}>
        {(items) =>
          items.length === 0 ? (
            empty
          ) : (
            <VirtualList
              key={`${jumps} ${JSON.stringify(filter)}`}
              label={t('activity.log')}
              items={items}
              rowHeight={52}
              open={hasNextPage}
              onView={onView}
              onOpen={({ id }) => onOpen(id)}
            >
              {(row) => <LogRow row={row} />}
            </VirtualList>
          )
        }
      </Loaded>
      {behind && view.first > 0 && (
        <Button tone="primary" icon={ArrowUp} onClick={() => setJumps(jumps + 1)}>
          {t('activity.newer')}
        </Button>
      )}
    </div>
  );
}
