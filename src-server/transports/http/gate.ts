import { hash, timingSafeEqual } from 'node:crypto';
import { existsSync, unwatchFile, watchFile } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { currentToken, tokenFileName } from '../token.ts';
import { Refusal } from './answers.ts';

const digest = (token: string) => hash('sha256', token, 'buffer');

function hostnameOf(url: string): string {
  try {
    return new URL(url).hostname;
  } catch {
    return '';
  }
}

/** Lets in only requests that are addressed to this server, come from no foreign web page, and hold the token. */
export class Gate {
  readonly #home: string;
  readonly #tokenFile: string;
  readonly #isOurName: (hostname: string) => boolean;
  readonly #onNewToken: () => void;
  #token: string | undefined;

  constructor(home: string, isOurName: (hostname: string) => boolean, onNewToken: () => void) {
    this.#home = home;
    this.#tokenFile = join(home, tokenFileName);
    this.#isOurName = isOurName;
    this.#onNewToken = onNewToken;
    this.#token = currentToken(home);
    // Each request reads the token anew. The watch is for sessions that send none.
    watchFile(this.#tokenFile, { interval: 250, persistent: false }, this.#onFileChange);
  }

  check({ headers }: IncomingMessage): void {
    if (!this.#isOurName(hostnameOf(`http://${headers.host ?? ''}`))) {
      throw new Refusal(403, 'The Host header does not name this server.');
    }
    if (headers.origin !== undefined && !this.#isOurName(hostnameOf(headers.origin))) {
      throw new Refusal(403, 'Requests from this Origin are not allowed.');
    }
    const token = this.#refresh();
    const offered = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
    // Digests have one length, so the time taken tells nothing of the token's either.
    if (!timingSafeEqual(digest(offered), digest(token))) {
      throw new Refusal(
        401,
        'Send "Authorization: Bearer TOKEN" with the current token, which the Gatefold app shows and "gatefold token" prints.',
        { headers: { 'www-authenticate': 'Bearer realm="Gatefold"' } },
      );
    }
  }

  close(): void {
    unwatchFile(this.#tokenFile, this.#onFileChange);
  }

  #refresh(): string {
    let token: string | undefined;
    try {
      return (token = currentToken(this.#home));
    } catch {
      throw new Refusal(503, 'Gatefold cannot read its token. Run "gatefold token" to see why.');
    } finally {
      this.#adopt(token);
    }
  }

  #adopt(token: string | undefined): void {
    if (token !== this.#token) this.#onNewToken();
    this.#token = token;
  }

  readonly #onFileChange = () => {
    try {
      // A home that is being deleted must not be made again just to hold a token.
      if (existsSync(this.#home)) this.#refresh();
    } catch {
      // The sessions have ended, and the next request is told why.
    }
  };
}
