import { useQuery } from '@tanstack/react-query';
import type { Approval } from '../../src-main/ipc/views.ts';
import { call } from '../bridge/call.ts';

/** A card never changes, and can hold megabytes of diff, so each is fetched once. */
export function useApprovals() {
  return useQuery({
    queryKey: ['approvals'],
    structuralSharing: false,
    async queryFn({ client, queryKey }): Promise<Approval[]> {
      const known = new Map(client.getQueryData<Approval[]>(queryKey)?.map((card) => [card.id, card]));
      const cards = await call('approvals:list', { known: [...known.keys()] });
      return cards.flatMap((card) => (typeof card === 'string' ? (known.get(card) ?? []) : card));
    },
  });
}
