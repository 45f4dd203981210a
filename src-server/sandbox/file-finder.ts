import { type FolderView, viewFolder } from './folder-view.ts';
import { OpenFile } from './open-file.ts';
import { paths } from './path-rules.ts';
import type { Policy } from './policy.ts';
import { resolveExisting } from './resolve.ts';

export interface FoundFile {
  real: string;
  file: OpenFile;
}

/** Opens the files of one call by the paths that were asked, resolving each of their folders once. */
export class FileFinder {
  readonly #policy: Policy;
  /** By the folder's part of the asked path. */
  readonly #folders = new Map<string, { view: FolderView; closed(name: string): boolean }>();

  constructor(policy: Policy) {
    this.#policy = policy;
  }

  open(asked: string): FoundFile | Promise<FoundFile> {
    const cut = asked.lastIndexOf('/') + 1;
    const [lead, name] = [asked.slice(0, cut), asked.slice(cut)];
    // Only Linux has no second spellings of a name, such as short ones, that the rules must see through.
    const plain =
      process.platform === 'linux' && !asked.includes('\\') && name !== '~' && name.isWellFormed();
    const known = plain ? this.#folders.get(lead) : undefined;
    try {
      if (known && !known.closed(name))
        return { real: paths.child(known.view.real, name), file: OpenFile.in(known.view, name) };
    } catch {
      // A link, another spelling, or a fault that resolving will put into words.
    }
    return this.#resolve(asked, plain && !known ? lead : undefined);
  }

  close(): void {
    for (const { view } of this.#folders.values()) view.close();
  }

  async #resolve(asked: string, lead: string | undefined): Promise<FoundFile> {
    const { real, kind, links } = resolveExisting(this.#policy, asked);
    if (
      lead !== undefined &&
      kind === 'file' &&
      links.length === 0 &&
      asked === lead + paths.path.basename(real)
    ) {
      const folder = paths.path.dirname(real);
      this.#folders.set(lead, { view: viewFolder(folder), closed: this.#policy.closedIn(folder) });
    }
    return { real, file: await OpenFile.at(real) };
  }
}
