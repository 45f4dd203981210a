// A mark names a process in a file name, so that another process can later prove that it has ended.
import { createHash } from 'node:crypto';
import { readFileSync, readlinkSync } from 'node:fs';
import { hostname, uptime } from 'node:os';
import { systemCode } from '../contract/errors.ts';

const linux = process.platform === 'linux';
const digest = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 8);

/** A process id is reused, but not with the same start time. */
function linuxStart(pid: number | 'self'): string | undefined {
  const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return fields[0] === 'Z' ? undefined : fields[19];
}

let own: string | undefined;

/** machine_boot_namespace_pid_start */
export function ownMark(): string {
  own ??= (
    linux
      ? [
          digest(hostname()),
          digest(readFileSync('/proc/sys/kernel/random/boot_id', 'latin1')),
          digest(readlinkSync('/proc/self/ns/pid')),
          process.pid,
          linuxStart('self'),
        ]
      : // A Mac's host name changes with its network, so it cannot stand for the machine.
        [process.platform, 0, 0, process.pid, Math.floor(uptime())]
  ).join('_');
  return own;
}

/** True only with proof. A stalled process, or one in another container or machine, counts as alive. */
export function hasEnded(mark: string): boolean {
  const [machine, boot, namespace, pid, start] = mark.split('_');
  const [ownMachine, ownBoot, ownNamespace, ownPid] = ownMark().split('_');
  if (machine !== ownMachine) return false;
  if (boot !== ownBoot) return true;
  if (namespace !== ownNamespace) return false;
  if (pid === ownPid) return mark !== ownMark();
  try {
    if (linux) return linuxStart(Number(pid)) !== start;
    process.kill(Number(pid), 0);
    // Uptime runs backwards only across a restart.
    return uptime() + 60 < Number(start);
  } catch (error) {
    return ['ENOENT', 'ESRCH'].includes(systemCode(error) ?? '');
  }
}
