import { t } from 'i18next';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import type { Overview } from '../../src-main/ipc/views.ts';
import { formatNumber, formatTime } from '../language/format.ts';

export default function Chart({ buckets, hourly }: { buckets: Overview['buckets']; hourly: boolean }) {
  const label = (start: unknown) => formatTime(String(start), hourly ? 'clock' : 'shortDay');
  const axis = { tickLine: false, axisLine: false, tick: { fill: 'var(--ink-soft)', fontSize: 12 } };
  return (
    <BarChart
      responsive
      width="100%"
      height="100%"
      data={buckets}
      margin={{ top: 8, right: 12 }}
      aria-label={t('overview.chart')}
    >
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis
        dataKey="start"
        tickFormatter={label}
        minTickGap={12}
        interval="equidistantPreserveEnd"
        {...axis}
      />
      <YAxis width="auto" allowDecimals={false} tickFormatter={formatNumber} {...axis} />
      <Tooltip
        isAnimationActive={false}
        labelFormatter={label}
        formatter={(value) => formatNumber(Number(value))}
        cursor={{ fill: 'var(--hover)' }}
        itemStyle={{ color: 'var(--ink)', padding: 0 }}
        contentStyle={{
          background: 'var(--surface)',
          border: '1px solid var(--line-strong)',
          borderRadius: 8,
          fontSize: 13,
        }}
      />
      {(['reads', 'changes', 'denials'] as const).map((series) => (
        <Bar
          key={series}
          dataKey={series}
          name={t(`overview.${series}`)}
          stackId="all"
          fill={`var(--chart-${series})`}
          maxBarSize={36}
          isAnimationActive={false}
        />
      ))}
    </BarChart>
  );
}
