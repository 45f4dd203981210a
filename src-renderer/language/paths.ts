export interface PathParts {
  /** With its last separator, and `~` for the user's home folder. */
  parent: string;
  name: string;
}

export function splitPath(
  path: string,
  { platform, userHome }: { platform: string; userHome: string },
): PathParts {
  // A backslash is an ordinary character in a name everywhere but on Windows, where `~` means nothing to people.
  const windows = platform === 'win32';
  const short = !windows && path.startsWith(`${userHome}/`) ? `~${path.slice(userHome.length)}` : path;
  const withoutLast = short.slice(0, -1);
  const cut = Math.max(withoutLast.lastIndexOf('/'), windows ? withoutLast.lastIndexOf('\\') : -1) + 1;
  return { parent: short.slice(0, cut), name: short.slice(cut) };
}
