// The window keeps no data of its own: it caches the main process's answers, and asks again when told to.
import { focusManager, QueryClient, queryOptions, useMutation, useQuery } from '@tanstack/react-query';
import type { Argument, Channel } from '../../src-main/ipc/channels.ts';
import type { AppState } from '../../src-main/ipc/views.ts';
import { showFailure } from '../design/toasts.tsx';
import { call } from './call.ts';

export const queryClient = new QueryClient({
  defaultOptions: {
    // Nothing here uses the network, so being offline must pause nothing.
    queries: { networkMode: 'always', retry: false, refetchOnWindowFocus: false },
    mutations: { networkMode: 'always' },
  },
});

const topicOf = (channel: Channel) => channel.slice(0, channel.indexOf(':'));

function refresh(topic: string) {
  const fromSettings = ['app', 'settings', 'folders'].includes(topic);
  const topics = fromSettings ? ['app', 'rules', 'history'] : [topic];
  return Promise.all(topics.map((each) => queryClient.invalidateQueries({ queryKey: [each] })));
}

window.gatefold.subscribe((event) => {
  if (event.kind === 'changed') void refresh(event.topic);
});

// People come back from quitting a client or plugging a drive in without the window ever being hidden.
focusManager.setEventListener((onFocus) => {
  const listener = () => onFocus();
  window.addEventListener('focus', listener);
  return () => window.removeEventListener('focus', listener);
});

export function answerTo<C extends Channel>(channel: C, argument: Argument<C>) {
  const topic = topicOf(channel);
  return queryOptions({
    queryKey: [topic, channel, argument],
    queryFn: () => call(channel, argument),
    refetchOnWindowFocus: topic === 'app' || topic === 'clients',
  });
}

export function useAnswer<C extends Channel>(channel: C, argument: Argument<C>) {
  return useQuery(answerTo(channel, argument));
}

/** For components under App, which renders nothing before the state is known and again whenever it changes. */
export function appState(): AppState {
  return queryClient.getQueryData(answerTo('app:state', undefined).queryKey)!;
}

/** A failure shows as a toast, unless the caller shows `error` in place. */
export function useAction<C extends Channel>(channel: C, failure: 'toast' | 'in-place' = 'toast') {
  return useMutation({
    mutationFn: (argument: Argument<C>) => call(channel, argument),
    onError: failure === 'toast' ? (error) => showFailure(error) : undefined,
    onSettled: () => void refresh(topicOf(channel)),
  });
}
